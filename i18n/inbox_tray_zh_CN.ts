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
      <source>1 request is waiting</source>
      <translation>有 1 个请求待处理</translation>
    </message>
    <message>
      <source>1 request stays in the inbox until the next start.</source>
      <translation>1 个请求会留在收件箱中，等下次启动后处理。</translation>
    </message>
    <message>
      <source>1 stash would be lost.</source>
      <translation>将丢失 1 条储藏（stash）。</translation>
    </message>
    <message>
      <source>A decision did not reach its agent</source>
      <translation>有一项决定未能送达智能体</translation>
    </message>
    <message>
      <source>A file in the drop box was moved to {path}. {cause}</source>
      <translation>投递箱中的一个文件已移至 {path}。{cause}</translation>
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
      <source>A problem needs attention</source>
      <translation>有问题需要处理</translation>
    </message>
    <message>
      <source>A program put it in the inbox.</source>
      <translation>由外部程序放入收件箱。</translation>
    </message>
    <message>
      <source>A rule that has since been removed caught it.</source>
      <translation>命中的规则现已删除。</translation>
    </message>
    <message>
      <source>A subagent of this session made the request. It now falls to you.</source>
      <translation>该请求由本会话的子智能体发起，现在交由你处理。</translation>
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
      <source>Another Inbox Tray has this home open and does not answer. End it, then start again.</source>
      <translation>另一个 Inbox Tray 正在使用此数据目录且没有响应。请先结束它，再重新启动。</translation>
    </message>
    <message>
      <source>Answer: {note}</source>
      <translation>回答：{note}</translation>
    </message>
    <message>
      <source>Answered</source>
      <translation>已回答</translation>
    </message>
    <message>
      <source>Approve</source>
      <translation>批准</translation>
    </message>
    <message>
      <source>Approved</source>
      <translation>已批准</translation>
    </message>
    <message>
      <source>Arguments: {arguments}</source>
      <translation>参数：{arguments}</translation>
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
      <source>Away</source>
      <translation>离开模式</translation>
    </message>
    <message>
      <source>Away is on</source>
      <translation>离开模式已开启</translation>
    </message>
    <message>
      <source>Blocked</source>
      <translation>受阻</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled</source>
      <translation>已取消</translation>
    </message>
    <message>
      <source>Cannot read {path}: {cause}</source>
      <translation>无法读取 {path}：{cause}</translation>
    </message>
    <message>
      <source>Cannot save {path}: {cause}. Check the disk's free space and permissions.</source>
      <translation>无法保存 {path}：{cause}。请检查磁盘剩余空间和权限。</translation>
    </message>
    <message>
      <source>Cannot take {path} out of the drop box. Remove it yourself. {cause}</source>
      <translation>无法从投递箱移走 {path}，请手动删除。{cause}</translation>
    </message>
    <message>
      <source>Changes inside submodules are not checked.</source>
      <translation>未检查子模块内的更改。</translation>
    </message>
    <message>
      <source>Changes outside the project</source>
      <translation>项目之外的改动</translation>
    </message>
    <message>
      <source>Code that cannot be checked</source>
      <translation>无法检查的代码</translation>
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
      <source>Command:
{command}</source>
      <translation>命令：
{command}</translation>
    </message>
    <message>
      <source>Connected agents can still read. For any other call they stop and ask you themselves, or are refused where they cannot ask.</source>
      <translation>已连接的智能体仍可读取内容。遇到其他调用时，它们会停下来自行向你确认；无法确认时，调用会被拒绝。</translation>
    </message>
    <message>
      <source>Connected agents go on with nothing checking their calls. Only their own permissions still apply.</source>
      <translation>已连接的智能体会继续运行，其调用不再经过检查，只受它们自身权限的限制。</translation>
    </message>
    <message>
      <source>Control token: </source>
      <translation>控制令牌：</translation>
    </message>
    <message>
      <source>Denied</source>
      <translation>已拒绝</translation>
    </message>
    <message>
      <source>Denied before</source>
      <translation>曾被拒绝</translation>
    </message>
    <message>
      <source>Deny</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>Desktop</source>
      <translation>桌面</translation>
    </message>
    <message>
      <source>Destroying databases and cloud resources</source>
      <translation>销毁数据库与云资源</translation>
    </message>
    <message>
      <source>Directory: {directory}</source>
      <translation>目录：{directory}</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Expired</source>
      <translation>已过期</translation>
    </message>
    <message>
      <source>Folders or links are nested too deeply to check.</source>
      <translation>文件夹或链接嵌套过深，无法检查。</translation>
    </message>
    <message>
      <source>Force pushes and lost work</source>
      <translation>强制推送与丢弃改动</translation>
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
      <source>Held</source>
      <translation>已暂缓</translation>
    </message>
    <message>
      <source>Held until {time}</source>
      <translation>暂缓至 {time}</translation>
    </message>
    <message>
      <source>Hold at peak</source>
      <translation>高峰时暂缓</translation>
    </message>
    <message>
      <source>If it is in use, restart it.</source>
      <translation>如果正在使用它，请将其重启。</translation>
    </message>
    <message>
      <source>Imported. There are now {count} rules.</source>
      <translation>已导入，现有 {count} 条规则。</translation>
    </message>
    <message>
      <source>Imported. There is now 1 rule.</source>
      <translation>已导入，现有 1 条规则。</translation>
    </message>
    <message>
      <source>Inbox Tray</source>
      <translation>决策收件箱</translation>
    </message>
    <message>
      <source>Inbox Tray could not record this call, so it did not run. {cause}</source>
      <translation>Inbox Tray 无法记录此调用，因此它未执行。{cause}</translation>
    </message>
    <message>
      <source>Inbox Tray could not start: {cause}</source>
      <translation>Inbox Tray 无法启动：{cause}</translation>
    </message>
    <message>
      <source>Inbox Tray failed on this request. Its log has the details.</source>
      <translation>Inbox Tray 处理此请求时出错，详情见日志。</translation>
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
      <source>Inbox Tray is already running.</source>
      <translation>Inbox Tray 已在运行。</translation>
    </message>
    <message>
      <source>Inbox Tray is holding this call as #{id} until {time}, for the cheaper off-peak hours. Carry on with other work, and do not reach the same end another way. A message from Inbox Tray will say when to go on.</source>
      <translation>Inbox Tray 已将此调用（#{id}）暂缓至 {time}，等待更便宜的低谷时段。请继续做其他工作，不要用别的方式达到同样目的。可以继续时，Inbox Tray 会发来消息。</translation>
    </message>
    <message>
      <source>Inbox Tray is listening at {url}</source>
      <translation>Inbox Tray 正在监听 {url}</translation>
    </message>
    <message>
      <source>Inbox Tray is not running. Start it with: inbox-tray</source>
      <translation>Inbox Tray 未运行。启动命令：inbox-tray</translation>
    </message>
    <message>
      <source>Inbox Tray notification</source>
      <translation>决策收件箱通知</translation>
    </message>
    <message>
      <source>Inbox Tray queued this as #{id} for the user. Nothing is broken. Carry on with other work, and do not ask again. A message from Inbox Tray will bring the answer.</source>
      <translation>Inbox Tray 已将它排队（#{id}），等待用户回答。这不是故障，请继续做其他工作，不要再问。Inbox Tray 会发消息带来回答。</translation>
    </message>
    <message>
      <source>Inbox Tray queued this call as #{id} for the user's approval, so it did not run. {because} Nothing is broken. Carry on with other work. Do not retry, and do not reach the same end another way. A message from Inbox Tray will say when #{id} is decided.</source>
      <translation>此调用未执行：Inbox Tray 已将它排队（#{id}），等待用户批准。{because}这不是故障，请继续做其他工作。不要重试，也不要用别的方式达到同样目的。#{id} 有结果后，Inbox Tray 会发来消息。</translation>
    </message>
    <message>
      <source>Inbox Tray, which checks this agent's calls, is not running, so this call did not run. Tell the user to start Inbox Tray.</source>
      <translation>负责检查调用的 Inbox Tray 未运行，因此此调用未执行。请告诉用户启动 Inbox Tray。</translation>
    </message>
    <message>
      <source>Inbox Tray: #{id} expired, and the call did not run.</source>
      <translation>Inbox Tray：#{id} 已过期，调用未执行。</translation>
    </message>
    <message>
      <source>Inbox Tray: the hold on #{id} is over. The call can be made again now.</source>
      <translation>Inbox Tray：#{id} 的暂缓已结束，现在可以重新发起该调用。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user answered #{id}.</source>
      <translation>Inbox Tray：用户回答了 #{id}。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user approved #{id}.</source>
      <translation>Inbox Tray：用户批准了 #{id}。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user approved #{id}. The same call will now pass, once.</source>
      <translation>Inbox Tray：用户批准了 #{id}。同一调用现在可以通过，仅限一次。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user denied #{id}. Do not try again, and do not reach the same end another way.</source>
      <translation>Inbox Tray：用户拒绝了 #{id}。不要重试，也不要用别的方式达到同样目的。</translation>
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
      <source>It builds, tests or commits on this machine.</source>
      <translation>它只在本机构建、测试或提交。</translation>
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
      <source>It could change Inbox Tray itself, or an agent's hook settings.</source>
      <translation>它可能改动 Inbox Tray 自身，或智能体的钩子设置。</translation>
    </message>
    <message>
      <source>It could not be read well enough to call it safe.</source>
      <translation>无法完整解析，不能确认它安全。</translation>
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
      <source>It deletes many files at once.</source>
      <translation>它会一次删除大量文件。</translation>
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
      <source>It destroys stored data or running resources.</source>
      <translation>它会销毁已存数据或运行中的资源。</translation>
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
      <source>It is larger than the limit of 16 MiB. Send less.</source>
      <translation>内容超过 16 MiB 的上限，请减少后再发送。</translation>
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
      <source>It needs a person's answer.</source>
      <translation>它需要有人回答。</translation>
    </message>
    <message>
      <source>It only reads, or writes inside the project.</source>
      <translation>它只读取，或在项目内写入。</translation>
    </message>
    <message>
      <source>It publishes or deploys.</source>
      <translation>它会发布或部署。</translation>
    </message>
    <message>
      <source>It reaches outside the project.</source>
      <translation>它会触及项目之外的内容。</translation>
    </message>
    <message>
      <source>It rewrites history or throws away work.</source>
      <translation>它会改写历史或丢弃改动。</translation>
    </message>
    <message>
      <source>It runs code that cannot be seen beforehand.</source>
      <translation>它会运行事先看不到的代码。</translation>
    </message>
    <message>
      <source>It runs headless. See the requests with: {command}</source>
      <translation>正以无界面模式运行。查看请求的命令：{command}</translation>
    </message>
    <message>
      <source>It spends many tokens, and these are peak hours.</source>
      <translation>它会消耗大量 token，而现在是高峰时段。</translation>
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
      <source>Its tool is on the watch list.</source>
      <translation>该工具在监视列表中。</translation>
    </message>
    <message>
      <source>Leaves the sandbox: {mode}</source>
      <translation>离开沙箱：{mode}</translation>
    </message>
    <message>
      <source>Let agents run unguarded until the next start</source>
      <translation>在下次启动前，让智能体不经检查地运行</translation>
    </message>
    <message>
      <source>Local builds, tests and commits</source>
      <translation>本地构建、测试与提交</translation>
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
      <source>Next change: {time}</source>
      <translation>下次切换：{time}</translation>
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
      <source>No rule can allow this call, so it is approved this once.</source>
      <translation>没有规则能放行此调用，因此只批准这一次。</translation>
    </message>
    <message>
      <source>No rule covers it, and its risk reaches the limit.</source>
      <translation>没有规则适用，且其风险达到了设定的等级。</translation>
    </message>
    <message>
      <source>No rule stops any call.</source>
      <translation>没有任何规则会拦下调用。</translation>
    </message>
    <message>
      <source>No window can be opened, so Inbox Tray runs headless: {cause}</source>
      <translation>无法打开窗口，Inbox Tray 将以无界面模式运行：{cause}</translation>
    </message>
    <message>
      <source>Note from the user: {note}</source>
      <translation>用户备注：{note}</translation>
    </message>
    <message>
      <source>Nothing is waiting</source>
      <translation>没有待处理的请求</translation>
    </message>
    <message>
      <source>Nothing is waiting.</source>
      <translation>没有待处理的请求。</translation>
    </message>
    <message>
      <source>Nothing needed changing.</source>
      <translation>无需任何更改。</translation>
    </message>
    <message>
      <source>Notifications</source>
      <translation>通知</translation>
    </message>
    <message>
      <source>Off-peak</source>
      <translation>低谷</translation>
    </message>
    <message>
      <source>Off-peak until {time}</source>
      <translation>低谷时段，至 {time}</translation>
    </message>
    <message>
      <source>Open the inbox</source>
      <translation>打开收件箱</translation>
    </message>
    <message>
      <source>Part of this is only known when it runs, so it cannot be fully checked.</source>
      <translation>部分内容要到运行时才能确定，因此无法完整检查。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Paused: nothing is stopped</source>
      <translation>已暂停：不拦截任何调用</translation>
    </message>
    <message>
      <source>Peak</source>
      <translation>高峰</translation>
    </message>
    <message>
      <source>Peak until {time}</source>
      <translation>高峰时段，至 {time}</translation>
    </message>
    <message>
      <source>Preferences…</source>
      <translation>偏好设置…</translation>
    </message>
    <message>
      <source>Publishing and deploying</source>
      <translation>发布与部署</translation>
    </message>
    <message>
      <source>Put that right. If the message stays, quit Inbox Tray and start it again.</source>
      <translation>请先解决此问题。如果这条消息仍在，请退出 Inbox Tray 后重新启动。</translation>
    </message>
    <message>
      <source>Question</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>Question: {question}</source>
      <translation>问题：{question}</translation>
    </message>
    <message>
      <source>Questions and blocked work</source>
      <translation>提问与受阻任务</translation>
    </message>
    <message>
      <source>Queued as #{id}.</source>
      <translation>已排队，编号 #{id}。</translation>
    </message>
    <message>
      <source>Queues a coding agent's risky calls until you decide. With no command, it starts the app.</source>
      <translation>让编程智能体的高风险调用排队，等你决定。不带命令时启动应用。</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Quit Inbox Tray and start it again.</source>
      <translation>请退出 Inbox Tray 后重新启动。</translation>
    </message>
    <message>
      <source>Quit Inbox Tray?</source>
      <translation>退出 Inbox Tray？</translation>
    </message>
    <message>
      <source>Quit…</source>
      <translation>退出…</translation>
    </message>
    <message>
      <source>Reading, and writing inside the project</source>
      <translation>读取，以及在项目内写入</translation>
    </message>
    <message>
      <source>Recursive and bulk deletes</source>
      <translation>递归与批量删除</translation>
    </message>
    <message>
      <source>Removed the hooks from {path}.</source>
      <translation>已从 {path} 移除钩子。</translation>
    </message>
    <message>
      <source>Request</source>
      <translation>请求</translation>
    </message>
    <message>
      <source>Request #{id} has no failed notice.</source>
      <translation>请求 #{id} 没有送达失败的通知消息。</translation>
    </message>
    <message>
      <source>Request #{id} has no unused approval to revoke.</source>
      <translation>请求 #{id} 没有可撤销的未使用批准。</translation>
    </message>
    <message>
      <source>Request #{id} is held until off-peak. Approve it with now to release it.</source>
      <translation>请求 #{id} 已暂缓到低谷时段。如需立即放行，请在批准时加上 now。</translation>
    </message>
    <message>
      <source>Request #{id} is no longer waiting for a decision.</source>
      <translation>请求 #{id} 已不在待处理状态。</translation>
    </message>
    <message>
      <source>Request: {title}</source>
      <translation>请求：{title}</translation>
    </message>
    <message>
      <source>Requests from web pages are refused. Call 127.0.0.1 from a program.</source>
      <translation>不接受来自网页的请求。请从程序中访问 127.0.0.1。</translation>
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
      <source>Review</source>
      <translation>查看</translation>
    </message>
    <message>
      <source>Review it to see the whole call.</source>
      <translation>点击“查看”可见完整调用。</translation>
    </message>
    <message>
      <source>Rule {rule}: {cause}</source>
      <translation>规则 {rule}：{cause}</translation>
    </message>
    <message>
      <source>Rules…</source>
      <translation>规则…</translation>
    </message>
    <message>
      <source>Run at {time}</source>
      <translation>{time} 运行</translation>
    </message>
    <message>
      <source>Run now</source>
      <translation>立即运行</translation>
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
      <source>Settings cannot be changed until the file is mended. {cause}</source>
      <translation>修好配置文件之前无法更改设置。{cause}</translation>
    </message>
    <message>
      <source>Some folders cannot be read, so their files are not counted.</source>
      <translation>部分文件夹无法读取，其中的文件未计入。</translation>
    </message>
    <message>
      <source>Something went wrong: {message}. The details are in {path}.</source>
      <translation>出错了：{message}。详情见 {path}。</translation>
    </message>
    <message>
      <source>Source: {source}</source>
      <translation>来源：{source}</translation>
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
      <source>Subagent's request</source>
      <translation>子智能体的请求</translation>
    </message>
    <message>
      <source>Switch on a rule that queues or denies, or restore the factory rules.</source>
      <translation>请启用一条排队或拒绝规则，或恢复内置规则。</translation>
    </message>
    <message>
      <source>System libraries are missing, so Inbox Tray runs headless. On Debian or Ubuntu, run:
{command}</source>
      <translation>缺少系统库，Inbox Tray 将以无界面模式运行。在 Debian 或 Ubuntu 上请运行：
{command}</translation>
    </message>
    <message>
      <source>The agent did not fetch the notice in time. Open the session and tell it yourself.</source>
      <translation>智能体没有及时取走通知消息。请打开该会话，直接告诉它。</translation>
    </message>
    <message>
      <source>The agent gave no reason.</source>
      <translation>智能体没有说明原因。</translation>
    </message>
    <message>
      <source>The agent would have stopped to ask.</source>
      <translation>智能体原本会停下来询问。</translation>
    </message>
    <message>
      <source>The approval of #{id} has expired. Ask the agent to try again.</source>
      <translation>#{id} 的批准已过期，请让智能体重试。</translation>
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
      <source>The database was damaged and had no backup. The damaged file is {path}.</source>
      <translation>数据库已损坏，且没有备份。损坏的文件保存在 {path}。</translation>
    </message>
    <message>
      <source>The database was damaged, so the latest backup was opened. Approvals in it ask again, and newer requests are missing. The damaged file is {path}.</source>
      <translation>数据库已损坏，已改用最近的备份。其中已批准的请求需要重新确认，备份之后的请求已丢失。损坏的文件保存在 {path}。</translation>
    </message>
    <message>
      <source>The desktop takes notifications.</source>
      <translation>桌面可以接收通知。</translation>
    </message>
    <message>
      <source>The display did not answer.</source>
      <translation>显示服务没有响应。</translation>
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
      <source>The hook token cannot decide or change settings. Use the control token.</source>
      <translation>钩子令牌不能处理请求或更改设置，请使用控制令牌。</translation>
    </message>
    <message>
      <source>The inbox is full, with {limit} open requests. Decide some.</source>
      <translation>收件箱已满，有 {limit} 个请求未结束。请先处理一些。</translation>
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
      <source>The request's body is cut short or badly encoded. Send it again.</source>
      <translation>请求体不完整或编码有误，请重新发送。</translation>
    </message>
    <message>
      <source>The rule “{rule}” caught it.</source>
      <translation>命中规则“{rule}”。</translation>
    </message>
    <message>
      <source>The rule “{rule}” took too long to check.</source>
      <translation>规则“{rule}”的检查超时。</translation>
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
      <source>The text is not UTF-8 or UTF-16. Save it as UTF-8.</source>
      <translation>文本编码不是 UTF-8 或 UTF-16，请另存为 UTF-8。</translation>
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
      <source>The token is missing or wrong. Send it as Authorization: Bearer TOKEN.</source>
      <translation>令牌缺失或有误。请通过 Authorization: Bearer TOKEN 发送。</translation>
    </message>
    <message>
      <source>The tray icon is shown.</source>
      <translation>托盘图标已显示。</translation>
    </message>
    <message>
      <source>The user's Inbox Tray rules forbid this call: {reason}
Do not try again, and do not reach the same end another way.</source>
      <translation>用户的 Inbox Tray 规则禁止此调用：{reason}
不要重试，也不要用别的方式达到同样目的。</translation>
    </message>
    <message>
      <source>There are more than {limit} rules. Remove some.</source>
      <translation>规则超过 {limit} 条，请删除一些。</translation>
    </message>
    <message>
      <source>There are too many files to count them all.</source>
      <translation>文件太多，未能全部统计。</translation>
    </message>
    <message>
      <source>There is no control token. Start in a terminal to get one, or set INBOX_TRAY_TOKEN.</source>
      <translation>还没有控制令牌。请在终端中启动以获取，或设置 INBOX_TRAY_TOKEN。</translation>
    </message>
    <message>
      <source>There is no display, so Inbox Tray runs headless.</source>
      <translation>没有显示环境，Inbox Tray 将以无界面模式运行。</translation>
    </message>
    <message>
      <source>There is no request #{id}. List the requests to see their numbers.</source>
      <translation>没有编号为 #{id} 的请求。请列出请求以查看编号。</translation>
    </message>
    <message>
      <source>There is no such route. Check the method, and that the path starts with {prefix}.</source>
      <translation>没有此路由。请检查请求方法，并确认路径以 {prefix} 开头。</translation>
    </message>
    <message>
      <source>This call does more than can be listed here.</source>
      <translation>这次调用涉及的内容太多，无法在此全部列出。</translation>
    </message>
    <message>
      <source>This cannot be empty.</source>
      <translation>不能为空。</translation>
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
      <source>This field is required.</source>
      <translation>此字段必填。</translation>
    </message>
    <message>
      <source>This is an estimate: that year's holidays are not official yet.</source>
      <translation>此为估算：该年的放假安排尚未正式公布。</translation>
    </message>
    <message>
      <source>This is how things stand now. Earlier steps of the command may change it.</source>
      <translation>以上是当前的情况。命令中靠前的步骤可能改变结果。</translation>
    </message>
    <message>
      <source>This is longer than the limit of {limit}.</source>
      <translation>长度超过了上限 {limit}。</translation>
    </message>
    <message>
      <source>This is not a date. Write it as YYYY-MM-DD, such as 2027-10-01.</source>
      <translation>这不是有效的日期。请写成 YYYY-MM-DD，例如 2027-10-01。</translation>
    </message>
    <message>
      <source>This is not a rule file. It needs a list named "rules".</source>
      <translation>这不是规则文件：缺少名为 "rules" 的列表。</translation>
    </message>
    <message>
      <source>This is not a valid regular expression: {cause}.</source>
      <translation>正则表达式无效：{cause}。</translation>
    </message>
    <message>
      <source>This is not valid JSON: {cause}.</source>
      <translation>不是有效的 JSON：{cause}。</translation>
    </message>
    <message>
      <source>This name is not known. Check its spelling.</source>
      <translation>无法识别此名称，请检查拼写。</translation>
    </message>
    <message>
      <source>This needs the control token. Run it in a terminal, or set INBOX_TRAY_TOKEN.</source>
      <translation>此操作需要控制令牌。请在终端中运行，或设置 INBOX_TRAY_TOKEN。</translation>
    </message>
    <message>
      <source>This regular expression repeats too much. Use smaller counts.</source>
      <translation>此正则表达式的重复次数过多，请改小一些。</translation>
    </message>
    <message>
      <source>This repository keeps its files elsewhere, so they cannot be checked.</source>
      <translation>该仓库的工作区在别处，因此无法检查其文件。</translation>
    </message>
    <message>
      <source>This rule file has format {found}. Update Inbox Tray to read it.</source>
      <translation>此规则文件的格式版本为 {found}，请升级 Inbox Tray 后再导入。</translation>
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
      <source>Tool: {tool}</source>
      <translation>工具：{tool}</translation>
    </message>
    <message>
      <source>Tools on the watch list are refused.</source>
      <translation>监视列表中的工具会被拒绝。</translation>
    </message>
    <message>
      <source>Tray</source>
      <translation>托盘</translation>
    </message>
    <message>
      <source>Two rules have the id {id}. Give each its own.</source>
      <translation>有两条规则的 id 都是 {id}，请改成各不相同。</translation>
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
      <source>Use a JSON object, in curly brackets.</source>
      <translation>请填写 JSON 对象，用花括号括起。</translation>
    </message>
    <message>
      <source>Use a list, in square brackets.</source>
      <translation>请填写列表，用方括号括起。</translation>
    </message>
    <message>
      <source>Use a number above {bound}.</source>
      <translation>请填写大于 {bound} 的数。</translation>
    </message>
    <message>
      <source>Use a number.</source>
      <translation>请填写数字。</translation>
    </message>
    <message>
      <source>Use a time of this century, such as 2027-03-01T09:30+08:00.</source>
      <translation>请填写本世纪内的时间，例如 2027-03-01T09:30+08:00。</translation>
    </message>
    <message>
      <source>Use a whole number.</source>
      <translation>请填写整数。</translation>
    </message>
    <message>
      <source>Use one of {choices}.</source>
      <translation>请使用以下值之一：{choices}。</translation>
    </message>
    <message>
      <source>Use text, in double quotes.</source>
      <translation>请填写文本，用双引号括起。</translation>
    </message>
    <message>
      <source>Use true or false.</source>
      <translation>请填写 true 或 false。</translation>
    </message>
    <message>
      <source>Use {bound} or less.</source>
      <translation>不能大于 {bound}。</translation>
    </message>
    <message>
      <source>Use {bound} or more.</source>
      <translation>不能小于 {bound}。</translation>
    </message>
    <message>
      <source>Used</source>
      <translation>已使用</translation>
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
      <source>Waiting</source>
      <translation>待处理</translation>
    </message>
    <message>
      <source>Waiting for a decision on #{id}.</source>
      <translation>正在等待 #{id} 的处理结果。</translation>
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
      <source>Write --home DIR first, with a space between.</source>
      <translation>请把 --home DIR 写在最前面，中间用空格隔开。</translation>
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
      <source>Your control token, shown only this once: {token}</source>
      <translation>你的控制令牌（只显示这一次）：{token}</translation>
    </message>
    <message>
      <source>Your setting for this day</source>
      <translation>你为这一天所做的设置</translation>
    </message>
    <message>
      <source>a command line, or another tool's arguments as JSON</source>
      <translation>命令行，或其他工具的 JSON 参数</translation>
    </message>
    <message>
      <source>a note for the agent, or the answer</source>
      <translation>给智能体的备注或回答</translation>
    </message>
    <message>
      <source>a rule file, or - for standard input</source>
      <translation>规则文件；- 表示标准输入</translation>
    </message>
    <message>
      <source>also make a rule that allows this exact call</source>
      <translation>同时创建一条只允许此调用的规则</translation>
    </message>
    <message>
      <source>another moment than now</source>
      <translation>查询其他时刻</translation>
    </message>
    <message>
      <source>bash, pwsh, cmd or any other tool</source>
      <translation>bash、pwsh、cmd 或其他工具</translation>
    </message>
    <message>
      <source>check that your agents are guarded</source>
      <translation>检查智能体是否受到保护</translation>
    </message>
    <message>
      <source>deny a request</source>
      <translation>拒绝请求</translation>
    </message>
    <message>
      <source>do not wait for off-peak</source>
      <translation>不等待低谷时段</translation>
    </message>
    <message>
      <source>drop the present rules</source>
      <translation>丢弃现有规则</translation>
    </message>
    <message>
      <source>export, import or try the rules</source>
      <translation>导出、导入或试用规则</translation>
    </message>
    <message>
      <source>include closed requests</source>
      <translation>包括已结束的请求</translation>
    </message>
    <message>
      <source>just now</source>
      <translation>刚刚</translation>
    </message>
    <message>
      <source>keep all the app's files in this folder</source>
      <translation>把应用的所有文件放在此目录</translation>
    </message>
    <message>
      <source>let a request through once, or answer it</source>
      <translation>放行请求一次，或回答它</translation>
    </message>
    <message>
      <source>list the open requests</source>
      <translation>列出未结束的请求</translation>
    </message>
    <message>
      <source>make an agent ask Inbox Tray</source>
      <translation>让智能体先询问 Inbox Tray</translation>
    </message>
    <message>
      <source>merge a rule file into the rules</source>
      <translation>把规则文件合并到现有规则</translation>
    </message>
    <message>
      <source>more about it</source>
      <translation>详细说明</translation>
    </message>
    <message>
      <source>print JSON</source>
      <translation>输出 JSON</translation>
    </message>
    <message>
      <source>print the answer, and exit 0 only for a yes</source>
      <translation>输出回答，仅在同意时以 0 退出</translation>
    </message>
    <message>
      <source>print the rules as a rule file</source>
      <translation>以规则文件格式输出规则</translation>
    </message>
    <message>
      <source>put a question or a blocked job in the inbox</source>
      <translation>把问题或受阻的任务放入收件箱</translation>
    </message>
    <message>
      <source>requests with the same key are one request</source>
      <translation>键相同的请求视为同一个</translation>
    </message>
    <message>
      <source>run without a screen</source>
      <translation>以无界面模式运行</translation>
    </message>
    <message>
      <source>show whether it is peak time, and the next change</source>
      <translation>显示当前是否为高峰，以及下次切换时间</translation>
    </message>
    <message>
      <source>show which rule wins for each step, and run nothing</source>
      <translation>显示每一步命中哪条规则，不执行任何命令</translation>
    </message>
    <message>
      <source>that session's agent</source>
      <translation>该会话所属的智能体</translation>
    </message>
    <message>
      <source>the agent session that gets the decision</source>
      <translation>接收处理结果的智能体会话</translation>
    </message>
    <message>
      <source>undo connect</source>
      <translation>撤销 connect 所做的更改</translation>
    </message>
    <message>
      <source>where it would run</source>
      <translation>运行目录</translation>
    </message>
    <message>
      <source>which agent would call it</source>
      <translation>发起调用的智能体</translation>
    </message>
    <message>
      <source>write to this file</source>
      <translation>写入此文件</translation>
    </message>
    <message>
      <source>{agent} is connected.</source>
      <translation>已连接 {agent}。</translation>
    </message>
    <message>
      <source>{agent} is disconnected.</source>
      <translation>已断开 {agent}。</translation>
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
      <source>{cause} Risky calls are refused meanwhile.</source>
      <translation>{cause}在此期间，高风险调用会被拒绝。</translation>
    </message>
    <message>
      <source>{cause} The file was not changed. Fix it and try again.</source>
      <translation>{cause}文件未作改动。请修正后重试。</translation>
    </message>
    <message>
      <source>{cause} The last good settings stay in force.</source>
      <translation>{cause} 目前继续使用上一份有效的设置。</translation>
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
      <source>{count} decisions did not reach their agents</source>
      <translation>有 {count} 项决定未能送达智能体</translation>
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
      <source>{count} requests are waiting</source>
      <translation>有 {count} 个请求待处理</translation>
    </message>
    <message>
      <source>{count} requests stay in the inbox until the next start.</source>
      <translation>{count} 个请求会留在收件箱中，等下次启动后处理。</translation>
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
      <source>{count} waiting</source>
      <translation>{count} 个待处理</translation>
    </message>
    <message>
      <source>{field} is a condition. Move it into match.</source>
      <translation>{field} 是匹配条件，请把它移到 match 中。</translation>
    </message>
    <message>
      <source>{field} is not known. Did you mean {meant}?</source>
      <translation>无法识别 {field}，是想写 {meant} 吗？</translation>
    </message>
    <message>
      <source>{field}: {cause}</source>
      <translation>{field}：{cause}</translation>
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
      <source>{path} has unknown keys, which do nothing: {keys}</source>
      <translation>{path} 中有无法识别的键，它们不会生效：{keys}</translation>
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
      <source>{path} was written by a newer Inbox Tray. Update the app to open it.</source>
      <translation>{path} 由更新版本的 Inbox Tray 写入，请升级后再打开。</translation>
    </message>
    <message>
      <source>{pending} waiting, {held} held</source>
      <translation>{pending} 个待处理，{held} 个已暂缓</translation>
    </message>
    <message>
      <source>{start}… (too long to repeat: use the text of your earlier call)</source>
      <translation>{start}……（太长，不再重复：请使用你先前调用的原文）</translation>
    </message>
    <message>
      <source>{what} · {who}</source>
      <translation>{what} · {who}</translation>
    </message>
    <message>
      <source>“hooks” must give each event a list of hook groups.</source>
      <translation>“hooks”中的每个事件都必须对应一个钩子组列表。</translation>
    </message>
  </context>
</TS>
