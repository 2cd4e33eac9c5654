<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>InboxTray</name>
    <message>
      <source>"{time}" is not a time of day. Use 00:00 to 24:00.</source>
      <translation>“{time}”不是有效的时间。请使用 00:00 至 24:00。</translation>
    </message>
    <message>
      <source>A hook of Inbox Tray is switched off in Codex. Switch it on there, under /hooks.</source>
      <translation>Inbox Tray 的某个钩子在 Codex 中已关闭。请在 Codex 的 /hooks 里将它开启。</translation>
    </message>
    <message>
      <source>A manual stop in dsh-peak-guard</source>
      <translation>dsh-peak-guard 中的手动停止</translation>
    </message>
    <message>
      <source>Added the hooks to {path}.</source>
      <translation>已将钩子添加到 {path}。</translation>
    </message>
    <message>
      <source>Codex could not wake the session ({cause}). Send it any message, and the notice arrives then.</source>
      <translation>Codex 未能唤醒会话（{cause}）。给它发任意一条消息，通知消息即会送达。</translation>
    </message>
    <message>
      <source>Codex pauses a session that was interrupted. Send it any message, resuming it first if it has exited. The notice arrives then.</source>
      <translation>Codex 会暂停被中断的会话。请给它发任意一条消息（若已退出，请先恢复），通知消息届时会送达。</translation>
    </message>
    <message>
      <source>Inbox Tray has already told the agent, or the decision was withdrawn.</source>
      <translation>Inbox Tray 已告知智能体，或该决定已撤回。</translation>
    </message>
    <message>
      <source>Inbox Tray has news of a queued request.</source>
      <translation>Inbox Tray 有排队请求的新消息。</translation>
    </message>
    <message>
      <source>Installed the hook in {path}.</source>
      <translation>已将钩子安装到 {path}。</translation>
    </message>
    <message>
      <source>No calendar covers this year</source>
      <translation>没有涵盖这一年的日历</translation>
    </message>
    <message>
      <source>Removed the hooks from {path}.</source>
      <translation>已从 {path} 移除钩子。</translation>
    </message>
    <message>
      <source>Restart any {agent} session that is open.</source>
      <translation>请重启所有已打开的 {agent} 会话。</translation>
    </message>
    <message>
      <source>Start codex in a terminal and trust the hooks when it asks. Until then Codex skips them, and is not guarded.</source>
      <translation>请在终端里启动 codex，并在它询问时信任这些钩子。在此之前 Codex 会跳过钩子，不受保护。</translation>
    </message>
    <message>
      <source>The built-in calendar</source>
      <translation>内置日历</translation>
    </message>
    <message>
      <source>The codex program was not found, so an idle session cannot be woken. Run “inbox-tray connect codex” in a terminal where codex works.</source>
      <translation>找不到 codex 程序，因此无法唤醒空闲的会话。请在能运行 codex 的终端里执行“inbox-tray connect codex”。</translation>
    </message>
    <message>
      <source>The dsh-peak-guard plugin</source>
      <translation>dsh-peak-guard 插件</translation>
    </message>
    <message>
      <source>The session does not answer. If it is open, send it any message. If it has exited, resume it. The notice arrives then.</source>
      <translation>会话没有响应。如果它仍开着，请给它发任意一条消息；如果已退出，请恢复它。通知消息届时会送达。</translation>
    </message>
    <message>
      <source>The session has exited. Resume it, and the notice arrives then.</source>
      <translation>会话已退出。恢复会话后，通知消息即会送达。</translation>
    </message>
    <message>
      <source>The session seems to have exited. Resume it, and the notice arrives then. If it is still open, it is woken in about a minute.</source>
      <translation>会话似乎已退出。恢复会话后，通知消息即会送达。如果它仍开着，约一分钟后会被唤醒。</translation>
    </message>
    <message>
      <source>The start and the end are the same. For the whole day, use "00:00-24:00".</source>
      <translation>开始和结束时间相同。如需全天，请使用 "00:00-24:00"。</translation>
    </message>
    <message>
      <source>This is not a date. Write it as YYYY-MM-DD, such as 2027-10-01.</source>
      <translation>这不是有效的日期。请写成 YYYY-MM-DD，例如 2027-10-01。</translation>
    </message>
    <message>
      <source>Write the hours as a start and an end, such as "09:00-12:00".</source>
      <translation>请写明时段的起止时间，例如 "09:00-12:00"。</translation>
    </message>
    <message>
      <source>Your setting for this day</source>
      <translation>你为这一天所做的设置</translation>
    </message>
    <message>
      <source>{cause} The file was not changed. Fix it and try again.</source>
      <translation>{cause}文件未作改动。请修正后重试。</translation>
    </message>
    <message>
      <source>{path} switches all hooks off. Remove its “hooks = false” line.</source>
      <translation>{path} 关闭了所有钩子。请删除其中的“hooks = false”一行。</translation>
    </message>
    <message>
      <source>{path} switches all hooks off. Remove “disableAllHooks” from it.</source>
      <translation>{path} 关闭了所有钩子。请删除其中的“disableAllHooks”。</translation>
    </message>
    <message>
      <source>“hooks” must give each event a list of hook groups.</source>
      <translation>“hooks”中的每个事件都必须对应一个钩子组列表。</translation>
    </message>
  </context>
</TS>
