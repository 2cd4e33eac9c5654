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
      <source>1 commit is on no remote, as last fetched.</source>
      <translation>以上次获取为准，有 1 个提交不在任何远程仓库中。</translation>
    </message>
    <message>
      <source>1 commit would be lost: no other branch or tag has it.</source>
      <translation>将丢失 1 个提交：其他分支和标签都不包含它。</translation>
    </message>
    <message>
      <source>1 day ago</source>
      <translation>1 天前</translation>
    </message>
    <message>
      <source>1 of these files was added or changed after the request was made.</source>
      <translation>其中 1 个文件是在请求发出后新增或修改的。</translation>
    </message>
    <message>
      <source>1 problem needs fixing.</source>
      <translation>有 1 个问题需要解决。</translation>
    </message>
    <message>
      <source>1 stash would be lost.</source>
      <translation>将丢失 1 条储藏（stash）。</translation>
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
      <source>Add a tray to your panel. On GNOME, install the AppIndicator extension.</source>
      <translation>请在面板中添加托盘。在 GNOME 上，请安装 AppIndicator 扩展。</translation>
    </message>
    <message>
      <source>Added the hooks to {path}.</source>
      <translation>已将钩子添加到 {path}。</translation>
    </message>
    <message>
      <source>Agents</source>
      <translation>智能体</translation>
    </message>
    <message>
      <source>Allow them in the system's settings, or start a notification service such as dunst.</source>
      <translation>请在系统设置中允许通知，或启动 dunst 等通知服务。</translation>
    </message>
    <message>
      <source>Among them are {count} files that git could not bring back.</source>
      <translation>其中有 {count} 个文件无法通过 Git 恢复。</translation>
    </message>
    <message>
      <source>Among them is 1 file that git could not bring back.</source>
      <translation>其中有 1 个文件无法通过 Git 恢复。</translation>
    </message>
    <message>
      <source>At present no uncommitted changes would be lost.</source>
      <translation>目前没有会丢失的未提交更改。</translation>
    </message>
    <message>
      <source>At present nothing is stashed.</source>
      <translation>目前没有储藏（stash）。</translation>
    </message>
    <message>
      <source>At present there are no files for it to delete.</source>
      <translation>目前没有会被删除的文件。</translation>
    </message>
    <message>
      <source>At present there is no git repository in {path}.</source>
      <translation>{path} 中目前没有 Git 仓库。</translation>
    </message>
    <message>
      <source>Changes inside submodules are not checked.</source>
      <translation>未检查子模块内的更改。</translation>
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
      <source>Desktop</source>
      <translation>桌面</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Folders or links are nested too deeply to check.</source>
      <translation>文件夹或链接嵌套过深，无法检查。</translation>
    </message>
    <message>
      <source>Git could bring all of it back.</source>
      <translation>全部都可以通过 Git 恢复。</translation>
    </message>
    <message>
      <source>Git could not bring back 1 file.</source>
      <translation>有 1 个文件无法通过 Git 恢复。</translation>
    </message>
    <message>
      <source>Git could not bring back {count} files.</source>
      <translation>有 {count} 个文件无法通过 Git 恢复。</translation>
    </message>
    <message>
      <source>Git could not check the repository: {cause}</source>
      <translation>Git 无法检查该仓库：{cause}</translation>
    </message>
    <message>
      <source>Git does not know "{name}" here at present.</source>
      <translation>Git 目前在此仓库中找不到“{name}”。</translation>
    </message>
    <message>
      <source>Git keeps no copy of a remote's tags, so they are not checked.</source>
      <translation>Git 不单独保存远程仓库的标签，因此未检查标签。</translation>
    </message>
    <message>
      <source>Git was not found on this computer, so the repository cannot be checked.</source>
      <translation>这台电脑上未找到 Git，因此无法检查该仓库。</translation>
    </message>
    <message>
      <source>If it is in use, restart it.</source>
      <translation>如果正在使用它，请将其重启。</translation>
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
      <source>Install an agent, then run: {command}</source>
      <translation>请先安装智能体，再运行：{command}</translation>
    </message>
    <message>
      <source>Installed the hook in {path}.</source>
      <translation>已将钩子安装到 {path}。</translation>
    </message>
    <message>
      <source>It changes 1 existing file.</source>
      <translation>将更改 1 个现有文件。</translation>
    </message>
    <message>
      <source>It changes {count} existing files.</source>
      <translation>将更改 {count} 个现有文件。</translation>
    </message>
    <message>
      <source>It deletes 1 file ({size}).</source>
      <translation>将删除 1 个文件（{size}）。</translation>
    </message>
    <message>
      <source>It deletes among {count} or more files ({size}).</source>
      <translation>将从至少 {count} 个文件（{size}）中选择并删除。</translation>
    </message>
    <message>
      <source>It deletes at most 1 file ({size}).</source>
      <translation>最多删除 1 个文件（{size}）。</translation>
    </message>
    <message>
      <source>It deletes at most {count} files ({size}).</source>
      <translation>最多删除 {count} 个文件（{size}）。</translation>
    </message>
    <message>
      <source>It deletes the git history in {path}.</source>
      <translation>将删除 {path} 中的 Git 历史。</translation>
    </message>
    <message>
      <source>It deletes {count} files ({size}).</source>
      <translation>将删除 {count} 个文件（{size}）。</translation>
    </message>
    <message>
      <source>It deletes {count} or more files ({size}).</source>
      <translation>至少删除 {count} 个文件（{size}）。</translation>
    </message>
    <message>
      <source>It does not trust the hooks yet, so it skips them.</source>
      <translation>它尚未信任这些钩子，因此会跳过它们。</translation>
    </message>
    <message>
      <source>It has not been heard from since Inbox Tray started.</source>
      <translation>Inbox Tray 启动以来还没有收到它的消息。</translation>
    </message>
    <message>
      <source>It is connected, trusted and up to date.</source>
      <translation>已连接、已受信任，且为最新。</translation>
    </message>
    <message>
      <source>It is not connected, so its calls are not checked.</source>
      <translation>尚未连接，它的调用不会受到检查。</translation>
    </message>
    <message>
      <source>It is not installed.</source>
      <translation>未安装。</translation>
    </message>
    <message>
      <source>It is not running, or does not answer.</source>
      <translation>未在运行，或没有响应。</translation>
    </message>
    <message>
      <source>It is paused, so no call is stopped.</source>
      <translation>已暂停，不会拦下任何调用。</translation>
    </message>
    <message>
      <source>It runs headless. See the requests with: {command}</source>
      <translation>正以无界面模式运行。查看请求的命令：{command}</translation>
    </message>
    <message>
      <source>It was last heard from at {time}.</source>
      <translation>最近一次收到它的消息是在 {time}。</translation>
    </message>
    <message>
      <source>Its connection is out of date, or belongs to another copy of Inbox Tray.</source>
      <translation>它的连接已过时，或属于另一份 Inbox Tray。</translation>
    </message>
    <message>
      <source>Its settings need attention.</source>
      <translation>它的设置需要处理。</translation>
    </message>
    <message>
      <source>MMM d</source>
      <translation>M月d日</translation>
    </message>
    <message>
      <source>Mend the file, or delete it to start afresh. The last good settings hold meanwhile.</source>
      <translation>请修正该文件，或删除它以恢复默认设置。在此期间沿用上一份有效的设置。</translation>
    </message>
    <message>
      <source>No agent is connected.</source>
      <translation>尚未连接任何智能体。</translation>
    </message>
    <message>
      <source>No calendar covers this year</source>
      <translation>没有涵盖这一年的日历</translation>
    </message>
    <message>
      <source>No commit would be lost: other branches or tags have them all.</source>
      <translation>不会丢失提交：它们都包含在其他分支或标签中。</translation>
    </message>
    <message>
      <source>No notification can be shown.</source>
      <translation>无法显示通知。</translation>
    </message>
    <message>
      <source>No rule stops any call.</source>
      <translation>没有任何规则会拦下调用。</translation>
    </message>
    <message>
      <source>Notifications</source>
      <translation>通知</translation>
    </message>
    <message>
      <source>Part of this is only known when it runs, so it cannot be fully checked.</source>
      <translation>部分内容要到运行时才能确定，因此无法完整检查。</translation>
    </message>
    <message>
      <source>Put that right. If the message stays, quit Inbox Tray and start it again.</source>
      <translation>请先解决此问题。如果这条消息仍在，请退出 Inbox Tray 后重新启动。</translation>
    </message>
    <message>
      <source>Quit Inbox Tray and start it again.</source>
      <translation>请退出 Inbox Tray 后重新启动。</translation>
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
      <source>Resume it from the tray menu, or set "enabled" to true in config.json.</source>
      <translation>请在托盘菜单中恢复，或在 config.json 中将 "enabled" 设为 true。</translation>
    </message>
    <message>
      <source>Run: {command}</source>
      <translation>请运行：{command}</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Some folders cannot be read, so their files are not counted.</source>
      <translation>部分文件夹无法读取，其中的文件未计入。</translation>
    </message>
    <message>
      <source>Start codex in a terminal and trust the hooks when it asks. Until then Codex skips them, and is not guarded.</source>
      <translation>请在终端里启动 codex，并在它询问时信任这些钩子。在此之前 Codex 会跳过钩子，不受保护。</translation>
    </message>
    <message>
      <source>Start it with: {command}</source>
      <translation>启动命令：{command}</translation>
    </message>
    <message>
      <source>Start {agent} in a terminal and trust the hooks when it asks.</source>
      <translation>请在终端中启动 {agent}，并在询问时信任这些钩子。</translation>
    </message>
    <message>
      <source>Switch on a rule that queues or denies, or restore the factory rules.</source>
      <translation>请启用一条排队或拒绝规则，或恢复内置规则。</translation>
    </message>
    <message>
      <source>The branch has changed from {before} to {now} since the request was made.</source>
      <translation>请求发出后，分支已从 {before} 变为 {now}。</translation>
    </message>
    <message>
      <source>The branch would lose 1 commit.</source>
      <translation>该分支将失去 1 个提交。</translation>
    </message>
    <message>
      <source>The branch would lose {count} commits.</source>
      <translation>该分支将失去 {count} 个提交。</translation>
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
      <source>The desktop takes notifications.</source>
      <translation>桌面可以接收通知。</translation>
    </message>
    <message>
      <source>The dsh-peak-guard plugin</source>
      <translation>dsh-peak-guard 插件</translation>
    </message>
    <message>
      <source>The folder that this runs in is not known, so it cannot be checked.</source>
      <translation>不知道它在哪个文件夹中运行，因此无法检查。</translation>
    </message>
    <message>
      <source>The latest commit has changed from {before} to {now} since the request was made.</source>
      <translation>请求发出后，最新提交已从 {before} 变为 {now}。</translation>
    </message>
    <message>
      <source>The line endings of {path} change to {ending}.</source>
      <translation>{path} 的换行符将变为 {ending}。</translation>
    </message>
    <message>
      <source>The pattern {pattern} is too complex to check.</source>
      <translation>匹配模式 {pattern} 过于复杂，无法检查。</translation>
    </message>
    <message>
      <source>The repository is too large to check.</source>
      <translation>仓库太大，无法检查。</translation>
    </message>
    <message>
      <source>The request does not say which part of {path} it changes.</source>
      <translation>请求没有说明要更改 {path} 的哪一部分。</translation>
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
      <source>The stash "{name}" would be lost.</source>
      <translation>储藏“{name}”将丢失。</translation>
    </message>
    <message>
      <source>The target has changed since the request was made.</source>
      <translation>请求发出后，目标已发生变化。</translation>
    </message>
    <message>
      <source>The text of {path} would stay the same.</source>
      <translation>{path} 的文本不会改变。</translation>
    </message>
    <message>
      <source>The text to replace is in {path} {count} times. The first is shown.</source>
      <translation>要替换的文本在 {path} 中出现了 {count} 次，这里显示第一处。</translation>
    </message>
    <message>
      <source>The text to replace is not in {path}, so the edit may fail.</source>
      <translation>{path} 中没有要替换的文本，编辑可能会失败。</translation>
    </message>
    <message>
      <source>The tray icon is shown.</source>
      <translation>托盘图标已显示。</translation>
    </message>
    <message>
      <source>There are too many files to count them all.</source>
      <translation>文件太多，未能全部统计。</translation>
    </message>
    <message>
      <source>This call does more than can be listed here.</source>
      <translation>这次调用涉及的内容太多，无法在此全部列出。</translation>
    </message>
    <message>
      <source>This command gives git settings of its own, so it cannot be checked.</source>
      <translation>该命令为 Git 另行指定了设置，因此无法检查。</translation>
    </message>
    <message>
      <source>This could not be read, so its effects are not known.</source>
      <translation>无法解析这段内容，因此不知道它的影响。</translation>
    </message>
    <message>
      <source>This desktop shows no tray icon.</source>
      <translation>此桌面不显示托盘图标。</translation>
    </message>
    <message>
      <source>This is how things stand now. Earlier steps of the command may change it.</source>
      <translation>以上是当前的情况。命令中靠前的步骤可能改变结果。</translation>
    </message>
    <message>
      <source>This is not a date. Write it as YYYY-MM-DD, such as 2027-10-01.</source>
      <translation>这不是有效的日期。请写成 YYYY-MM-DD，例如 2027-10-01。</translation>
    </message>
    <message>
      <source>This repository keeps its files elsewhere, so they cannot be checked.</source>
      <translation>该仓库的工作区在别处，因此无法检查其文件。</translation>
    </message>
    <message>
      <source>This runs on another machine or in a container, which cannot be checked.</source>
      <translation>它在另一台机器或容器中运行，无法检查。</translation>
    </message>
    <message>
      <source>Time ran out before everything was checked.</source>
      <translation>检查超时，部分内容尚未检查。</translation>
    </message>
    <message>
      <source>Tray</source>
      <translation>托盘</translation>
    </message>
    <message>
      <source>Uncommitted changes in 1 file would be lost.</source>
      <translation>1 个文件中未提交的更改将丢失。</translation>
    </message>
    <message>
      <source>Uncommitted changes in {count} files would be lost.</source>
      <translation>{count} 个文件中未提交的更改将丢失。</translation>
    </message>
    <message>
      <source>Version {running} is running, and {installed} is installed.</source>
      <translation>正在运行的版本是 {running}，而已安装的是 {installed}。</translation>
    </message>
    <message>
      <source>Version {version} is running.</source>
      <translation>版本 {version} 正在运行。</translation>
    </message>
    <message>
      <source>What this would remove cannot be told beforehand.</source>
      <translation>无法事先判断它会移除什么。</translation>
    </message>
    <message>
      <source>Which branches this push changes cannot be told beforehand.</source>
      <translation>无法事先判断这次推送会更改哪些分支。</translation>
    </message>
    <message>
      <source>While Inbox Tray is not running, calls pass unchecked.</source>
      <translation>Inbox Tray 未运行时，调用会不经检查直接放行。</translation>
    </message>
    <message>
      <source>Write the hours as a start and an end, such as "09:00-12:00".</source>
      <translation>请写明时段的起止时间，例如 "09:00-12:00"。</translation>
    </message>
    <message>
      <source>You are protected.</source>
      <translation>你已受到保护。</translation>
    </message>
    <message>
      <source>Your setting for this day</source>
      <translation>你为这一天所做的设置</translation>
    </message>
    <message>
      <source>check that your agents are guarded</source>
      <translation>检查智能体是否受到保护</translation>
    </message>
    <message>
      <source>just now</source>
      <translation>刚刚</translation>
    </message>
    <message>
      <source>{branch} has not been fetched, so what it would lose is not known.</source>
      <translation>尚未获取过 {branch}，无法得知它会丢失什么。</translation>
    </message>
    <message>
      <source>{branch} would be deleted. As last fetched, it has 1 commit that no other branch there has.</source>
      <translation>{branch} 将被删除。以上次获取为准，它有 1 个提交不在该远程仓库的其他分支中。</translation>
    </message>
    <message>
      <source>{branch} would be deleted. As last fetched, it has {count} commits that no other branch there has.</source>
      <translation>{branch} 将被删除。以上次获取为准，它有 {count} 个提交不在该远程仓库的其他分支中。</translation>
    </message>
    <message>
      <source>{branch} would be deleted. As last fetched, other branches there have its commits.</source>
      <translation>{branch} 将被删除。以上次获取为准，它的提交都包含在该远程仓库的其他分支中。</translation>
    </message>
    <message>
      <source>{branch} would lose 1 commit, as last fetched.</source>
      <translation>以上次获取为准，{branch} 将丢失 1 个提交。</translation>
    </message>
    <message>
      <source>{branch} would lose no commits, as last fetched.</source>
      <translation>以上次获取为准，{branch} 不会丢失提交。</translation>
    </message>
    <message>
      <source>{branch} would lose {count} commits, as last fetched.</source>
      <translation>以上次获取为准，{branch} 将丢失 {count} 个提交。</translation>
    </message>
    <message>
      <source>{cause} The file was not changed. Fix it and try again.</source>
      <translation>{cause}文件未作改动。请修正后重试。</translation>
    </message>
    <message>
      <source>{count} commits are on no remote, as last fetched.</source>
      <translation>以上次获取为准，有 {count} 个提交不在任何远程仓库中。</translation>
    </message>
    <message>
      <source>{count} commits would be lost: no other branch or tag has them.</source>
      <translation>将丢失 {count} 个提交：其他分支和标签都不包含它们。</translation>
    </message>
    <message>
      <source>{count} days</source>
      <translation>{count} 天</translation>
    </message>
    <message>
      <source>{count} days ago</source>
      <translation>{count} 天前</translation>
    </message>
    <message>
      <source>{count} of these files were added or changed after the request was made.</source>
      <translation>其中 {count} 个文件是在请求发出后新增或修改的。</translation>
    </message>
    <message>
      <source>{count} problems need fixing.</source>
      <translation>有 {count} 个问题需要解决。</translation>
    </message>
    <message>
      <source>{count} stashes would be lost.</source>
      <translation>将丢失 {count} 条储藏（stash）。</translation>
    </message>
    <message>
      <source>{count} targets have changed since the request was made.</source>
      <translation>请求发出后，有 {count} 个目标已发生变化。</translation>
    </message>
    <message>
      <source>{hours} h</source>
      <translation>{hours} 小时</translation>
    </message>
    <message>
      <source>{hours} h ago</source>
      <translation>{hours} 小时前</translation>
    </message>
    <message>
      <source>{hours} h {minutes} min</source>
      <translation>{hours} 小时 {minutes} 分钟</translation>
    </message>
    <message>
      <source>{minutes} min</source>
      <translation>{minutes} 分钟</translation>
    </message>
    <message>
      <source>{minutes} min ago</source>
      <translation>{minutes} 分钟前</translation>
    </message>
    <message>
      <source>{path} ({size}) is not UTF-8 or UTF-16 text, so it cannot be compared.</source>
      <translation>{path}（{size}）不是 UTF-8 或 UTF-16 文本，无法比较。</translation>
    </message>
    <message>
      <source>{path} cannot be located on this computer.</source>
      <translation>在这台电脑上无法定位 {path}。</translation>
    </message>
    <message>
      <source>{path} does not exist, so the edit may fail.</source>
      <translation>{path} 不存在，编辑可能会失败。</translation>
    </message>
    <message>
      <source>{path} is a link, so this writes to {target}.</source>
      <translation>{path} 是一个链接，实际会写入 {target}。</translation>
    </message>
    <message>
      <source>{path} is in order.</source>
      <translation>{path} 正常。</translation>
    </message>
    <message>
      <source>{path} is not an ordinary file, so there is nothing to compare.</source>
      <translation>{path} 不是普通文件，没有可比较的内容。</translation>
    </message>
    <message>
      <source>{path} is too large to compare.</source>
      <translation>{path} 太大，无法比较。</translation>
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
