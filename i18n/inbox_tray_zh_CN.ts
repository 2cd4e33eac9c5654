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
      <source>%(prog)s: error: %(message)s
</source>
      <translation>%(prog)s：错误：%(message)s
</translation>
    </message>
    <message>
      <source>(empty)</source>
      <translation>（空）</translation>
    </message>
    <message>
      <source>(no answer)</source>
      <translation>（未回答）</translation>
    </message>
    <message>
      <source>, </source>
      <translation>、</translation>
    </message>
    <message>
      <source>--app-id and --lark are for Feishu.</source>
      <translation>--app-id 和 --lark 只用于飞书。</translation>
    </message>
    <message>
      <source>1 change</source>
      <translation>1 处改动</translation>
    </message>
    <message>
      <source>1 commit is on no remote, as last fetched.</source>
      <translation>以上次获取为准，有 1 个提交不在任何远程仓库中。</translation>
    </message>
    <message>
      <source>1 commit would be lost: no other branch or tag has it.</source>
      <translation>将丢失 1 个提交：其他分支和标签都不包含该提交。</translation>
    </message>
    <message>
      <source>1 day ago</source>
      <translation>1 天前</translation>
    </message>
    <message>
      <source>1 file</source>
      <translation>1 个文件</translation>
    </message>
    <message>
      <source>1 file cannot come back: its content was not kept, or is damaged.</source>
      <translation>有 1 个文件无法恢复：其内容未留存，或已损坏。</translation>
    </message>
    <message>
      <source>1 file comes back ({size}).</source>
      <translation>将恢复 1 个文件（{size}）。</translation>
    </message>
    <message>
      <source>1 file has changed since. It is copied before it is replaced.</source>
      <translation>有 1 个文件此后被改动过，替换前会先留存副本。</translation>
    </message>
    <message>
      <source>1 file on {branch} would be different afterwards.</source>
      <translation>{branch} 上将有 1 个文件发生变化。</translation>
    </message>
    <message>
      <source>1 file or branch is left alone, because someone else has changed it since.</source>
      <translation>有 1 个文件或分支此后被别人改过，因此保持原样。</translation>
    </message>
    <message>
      <source>1 file or folder is removed again.</source>
      <translation>将移除 1 个文件或文件夹。</translation>
    </message>
    <message>
      <source>1 file was also changed by someone else. Their change is kept.</source>
      <translation>有 1 个文件也被别人改过，对方的改动会保留。</translation>
    </message>
    <message>
      <source>1 folder comes back.</source>
      <translation>将恢复 1 个文件夹。</translation>
    </message>
    <message>
      <source>1 has not been on the screen, and is left out. Scroll the list to include it.</source>
      <translation>有 1 条还没在屏幕上出现过，不包含在内。滚动列表查看后即可一并处理。</translation>
    </message>
    <message>
      <source>1 more line is not shown here.</source>
      <translation>还有 1 行未在此显示。</translation>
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
      <translation>有 1 条请求待处理</translation>
    </message>
    <message>
      <source>1 request stays in the inbox until the next start.</source>
      <translation>1 条请求会留在收件箱中，等下次启动后处理。</translation>
    </message>
    <message>
      <source>1 rule has unsaved changes.</source>
      <translation>有 1 条规则的修改尚未保存。</translation>
    </message>
    <message>
      <source>1 stash comes back.</source>
      <translation>将恢复 1 条 stash。</translation>
    </message>
    <message>
      <source>1 stash is dropped again.</source>
      <translation>将移除 1 条新增的 stash。</translation>
    </message>
    <message>
      <source>1 stash would be lost.</source>
      <translation>将丢失 1 条储藏（stash）。</translation>
    </message>
    <message>
      <source>1: loses little, or is unknown</source>
      <translation>1：损失很小，或情况未知</translation>
    </message>
    <message>
      <source>2: reaches beyond the project</source>
      <translation>2：影响到项目之外</translation>
    </message>
    <message>
      <source>3: cannot be undone</source>
      <translation>3：无法挽回</translation>
    </message>
    <message>
      <source>A branch stays as it is while another working tree has it checked out.</source>
      <translation>分支正被另一个工作树检出，因此保持原样。</translation>
    </message>
    <message>
      <source>A call of one of these counts as a question for you.</source>
      <translation>调用这些工具视为向你提问。</translation>
    </message>
    <message>
      <source>A call ran with no copy for Undo. {cause}</source>
      <translation>有一次调用在没有撤销副本的情况下执行了。{cause}</translation>
    </message>
    <message>
      <source>A card in {service} was altered by something that has the bot's secret, perhaps an agent. The press on it did nothing. Give the bot a new secret, and pair again.</source>
      <translation>{service}中有一张卡片被持有机器人密钥的程序改过，可能是某个智能体。那次点按没有生效。请更换机器人密钥，然后重新配对。</translation>
    </message>
    <message>
      <source>A checkpoint could not be taken.</source>
      <translation>未能建立检查点。</translation>
    </message>
    <message>
      <source>A checkpoint showed that it happened without your yes.</source>
      <translation>检查点显示，这件事未经你批准就发生了。</translation>
    </message>
    <message>
      <source>A click on a notification approves</source>
      <translation>点击通知即批准</translation>
    </message>
    <message>
      <source>A comma is part of the name. Put each name on its own line.</source>
      <translation>逗号会被当作名称的一部分。请每行填写一个名称。</translation>
    </message>
    <message>
      <source>A connected agent asks Inbox Tray before each call. Disconnecting leaves its settings as they were.</source>
      <translation>已连接的智能体在每次调用前都会询问 Inbox Tray。断开后，其设置恢复原样。</translation>
    </message>
    <message>
      <source>A copy could not be kept.</source>
      <translation>未能留存副本。</translation>
    </message>
    <message>
      <source>A copy is kept first, so Undo can bring it back.</source>
      <translation>会先留存副本，之后可以撤销。</translation>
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
      <translation>Inbox Tray 的某个钩子在 Codex 中已关闭。请在 Codex 的 /hooks 里开启。</translation>
    </message>
    <message>
      <source>A later call of this session changed these again. That change goes too.</source>
      <translation>该会话后来的调用又改过这些文件，那些改动也会一并撤销。</translation>
    </message>
    <message>
      <source>A manual stop in dsh-peak-guard</source>
      <translation>dsh-peak-guard 中的手动停止</translation>
    </message>
    <message>
      <source>A message can have at most {limit} characters.</source>
      <translation>消息最多 {limit} 个字符。</translation>
    </message>
    <message>
      <source>A message from you</source>
      <translation>你发的消息</translation>
    </message>
    <message>
      <source>A notice would make your /undo final. Send the session a message or use /redo, and the notice arrives then.</source>
      <translation>此时发送通知会让你的 /undo 无法恢复。给该会话发一条消息或使用 /redo，通知随后就会送达。</translation>
    </message>
    <message>
      <source>A path in the step fits one of these. * stays in one folder, and ** crosses folders.</source>
      <translation>步骤中的某个路径符合其中任意一项。* 只匹配一层文件夹，** 可跨越多层。</translation>
    </message>
    <message>
      <source>A preview shows what files hold, so it needs the control token in INBOX_TRAY_TOKEN.</source>
      <translation>预览会显示文件内容，因此需要在 INBOX_TRAY_TOKEN 中提供控制令牌。</translation>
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
      <source>A question</source>
      <translation>提问</translation>
    </message>
    <message>
      <source>A repository's visibility and protection</source>
      <translation>仓库的可见性和保护</translation>
    </message>
    <message>
      <source>A request expires after</source>
      <translation>请求的有效期</translation>
    </message>
    <message>
      <source>A rule that has since been removed caught it.</source>
      <translation>命中的规则现已删除。</translation>
    </message>
    <message>
      <source>A rule that has since been removed decided it.</source>
      <translation>由一条现已删除的规则决定。</translation>
    </message>
    <message>
      <source>A rule was left behind, and is not in force. {cause}</source>
      <translation>有一条规则未能迁移，因此没有生效。{cause}</translation>
    </message>
    <message>
      <source>A session on a DeepSeek model is held whichever agent runs it.</source>
      <translation>使用 DeepSeek 模型的会话都会暂缓，无论由哪个智能体运行。</translation>
    </message>
    <message>
      <source>A setting was left behind. {cause}</source>
      <translation>有一项设置未能迁移。{cause}</translation>
    </message>
    <message>
      <source>A step matches when all of these hold</source>
      <translation>步骤满足以下全部条件即为匹配</translation>
    </message>
    <message>
      <source>A subagent</source>
      <translation>子智能体</translation>
    </message>
    <message>
      <source>A subagent of this session made the request. It now falls to you.</source>
      <translation>该请求由本会话的子智能体发起，现在交由你处理。</translation>
    </message>
    <message>
      <source>A test card is in the chat. Press its button.</source>
      <translation>测试卡片已发到聊天中，请点按卡片上的按钮。</translation>
    </message>
    <message>
      <source>A tool call</source>
      <translation>工具调用</translation>
    </message>
    <message>
      <source>A whole disk</source>
      <translation>整块磁盘</translation>
    </message>
    <message>
      <source>AWS profile</source>
      <translation>AWS 配置</translation>
    </message>
    <message>
      <source>Account</source>
      <translation>账号</translation>
    </message>
    <message>
      <source>Activity</source>
      <translation>活动</translation>
    </message>
    <message>
      <source>Activity is kept for</source>
      <translation>活动记录保留</translation>
    </message>
    <message>
      <source>Activity is not being recorded, but calls are still checked. Cannot use {path}: {cause}</source>
      <translation>活动暂时无法记录，但调用仍会照常检查。无法使用 {path}：{cause}</translation>
    </message>
    <message>
      <source>Add a tray to your panel. On GNOME, install the AppIndicator extension.</source>
      <translation>请在面板中添加托盘。在 GNOME 上，请安装 AppIndicator 扩展。</translation>
    </message>
    <message>
      <source>Add condition</source>
      <translation>添加条件</translation>
    </message>
    <message>
      <source>Add it anyway</source>
      <translation>仍要添加</translation>
    </message>
    <message>
      <source>Add it anyway and approve</source>
      <translation>仍要添加并批准</translation>
    </message>
    <message>
      <source>Add the day</source>
      <translation>添加这一天</translation>
    </message>
    <message>
      <source>Add the rule</source>
      <translation>添加规则</translation>
    </message>
    <message>
      <source>Add the rule and approve</source>
      <translation>添加规则并批准</translation>
    </message>
    <message>
      <source>Add the rule and deny</source>
      <translation>添加规则并拒绝</translation>
    </message>
    <message>
      <source>Added</source>
      <translation>新增</translation>
    </message>
    <message>
      <source>Added the bridge to {path}.</source>
      <translation>已将桥接插件添加到 {path}。</translation>
    </message>
    <message>
      <source>Added the hooks to {path}.</source>
      <translation>已将钩子添加到 {path}。</translation>
    </message>
    <message>
      <source>After a restart, agents are held up until Inbox Tray runs. This takes effect when you connect an agent or finish set-up.</source>
      <translation>电脑重启后，在 Inbox Tray 运行之前，智能体都会受阻。连接智能体或完成设置时，此项即生效。</translation>
    </message>
    <message>
      <source>After an overload, or once a usage limit is reset. At most six times in a row.</source>
      <translation>在模型过载之后，或用量限额重置之后。最多连续六次。</translation>
    </message>
    <message>
      <source>After this long it is released, even at peak.</source>
      <translation>超过这个时长就会放行，即使仍在高峰。</translation>
    </message>
    <message>
      <source>Agent</source>
      <translation>智能体</translation>
    </message>
    <message>
      <source>Agent is</source>
      <translation>智能体</translation>
    </message>
    <message>
      <source>Agent that makes the call</source>
      <translation>发起调用的智能体</translation>
    </message>
    <message>
      <source>Agent's reason</source>
      <translation>智能体的理由</translation>
    </message>
    <message>
      <source>Agents</source>
      <translation>智能体</translation>
    </message>
    <message>
      <source>Agents on this computer</source>
      <translation>这台电脑上的智能体</translation>
    </message>
    <message>
      <source>Agents that pay DeepSeek's prices</source>
      <translation>按 DeepSeek 价格计费的智能体</translation>
    </message>
    <message>
      <source>All</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>All but plain reads. File contents are left out, and likely secrets are masked.</source>
      <translation>单纯的读取不记录。不保存文件内容，疑似密钥会被遮盖。</translation>
    </message>
    <message>
      <source>All but reading goes to the agent's own prompt, or is refused.</source>
      <translation>除读取外，调用都交给智能体自己的确认提示，或被拒绝。</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All projects</source>
      <translation>全部项目</translation>
    </message>
    <message>
      <source>All that no rule stops</source>
      <translation>规则未拦下的一切</translation>
    </message>
    <message>
      <source>Allow them for Inbox Tray in the system's settings.</source>
      <translation>请在系统设置中允许 Inbox Tray 发送通知。</translation>
    </message>
    <message>
      <source>Allows</source>
      <translation>允许</translation>
    </message>
    <message>
      <source>Already gone</source>
      <translation>目标已不存在</translation>
    </message>
    <message>
      <source>Always, in every project</source>
      <translation>始终有效，适用于所有项目</translation>
    </message>
    <message>
      <source>Am I protected?</source>
      <translation>防护检查</translation>
    </message>
    <message>
      <source>Among them: {consequence}</source>
      <translation>其中包括：{consequence}</translation>
    </message>
    <message>
      <source>An agent may not be guarded</source>
      <translation>有智能体可能未受防护</translation>
    </message>
    <message>
      <source>An approval covers</source>
      <translation>一次批准的范围</translation>
    </message>
    <message>
      <source>An approval lasts</source>
      <translation>批准的有效期</translation>
    </message>
    <message>
      <source>An approval of several continues no session.</source>
      <translation>批量批准不会让任何会话继续。</translation>
    </message>
    <message>
      <source>An approval of several undoes nothing.</source>
      <translation>批量批准不会执行撤销。</translation>
    </message>
    <message>
      <source>An existing app needs both its id and its secret.</source>
      <translation>使用已有应用时，App ID 和 App Secret 都要填写。</translation>
    </message>
    <message>
      <source>Another DeepSeek Harness process has this session open. If the notice does not arrive, restart that process.</source>
      <translation>另一个 DeepSeek Harness 进程打开了这个会话。如果通知一直未送达，请重启那个进程。</translation>
    </message>
    <message>
      <source>Another Inbox Tray has this home open and does not answer. End it, then start again.</source>
      <translation>另一个 Inbox Tray 正在使用此数据目录且没有响应。请先结束该进程，再重新启动。</translation>
    </message>
    <message>
      <source>Another Undo is under way. Try again when it is done.</source>
      <translation>另一项撤销正在进行，请等完成后再试。</translation>
    </message>
    <message>
      <source>Another call did it: {call}</source>
      <translation>是另一个调用做的：{call}</translation>
    </message>
    <message>
      <source>Another call or program was running at the same time, and may have changed these instead.</source>
      <translation>当时还有别的调用或程序在运行，这些改动也可能出自它们。</translation>
    </message>
    <message>
      <source>Another call ran at the same time, and may have done this.</source>
      <translation>当时还有别的调用在运行，这项改动也可能出自它。</translation>
    </message>
    <message>
      <source>Another program or a webhook is using this bot. Give each its own bot.</source>
      <translation>另一个程序或 webhook 正在使用这个机器人。请各用一个机器人。</translation>
    </message>
    <message>
      <source>Another session has an open request for {branch} too.</source>
      <translation>另一个会话也有针对 {branch} 的未结请求。</translation>
    </message>
    <message>
      <source>Answer it in the agent's terminal. Approving this only wakes the agent.</source>
      <translation>请在智能体的终端里回答。在这里批准只会唤醒智能体。</translation>
    </message>
    <message>
      <source>Answer it there. This closes by itself when the session goes on.</source>
      <translation>请在终端里回答。会话继续后，此请求会自动关闭。</translation>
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
      <source>Answered in the terminal</source>
      <translation>已在终端中回答</translation>
    </message>
    <message>
      <source>Answered: {what}</source>
      <translation>已回答：{what}</translation>
    </message>
    <message>
      <source>Any --force-with-lease push to {branch}</source>
      <translation>用 --force-with-lease 推送到 {branch}</translation>
    </message>
    <message>
      <source>Any SELECT with {client}</source>
      <translation>通过 {client} 执行的任何 SELECT</translation>
    </message>
    <message>
      <source>Any call of the tool</source>
      <translation>该工具的任意调用</translation>
    </message>
    <message>
      <source>Any call of the tool {tool}</source>
      <translation>工具 {tool} 的任何调用</translation>
    </message>
    <message>
      <source>Any call of these {count} kinds</source>
      <translation>这 {count} 类的任何调用</translation>
    </message>
    <message>
      <source>Any call of this kind: {kind}</source>
      <translation>任何同类调用：{kind}</translation>
    </message>
    <message>
      <source>Any change to {files}</source>
      <translation>对 {files} 的任何改动</translation>
    </message>
    <message>
      <source>Any of these is in the step's text, ignoring case.</source>
      <translation>步骤文本包含其中任意一项，不区分大小写。</translation>
    </message>
    <message>
      <source>Any push to {branch}, without force</source>
      <translation>到 {branch} 的任何非强制推送</translation>
    </message>
    <message>
      <source>Any run of {script}</source>
      <translation>{script} 的任何运行</translation>
    </message>
    <message>
      <source>Any step with some risk waits, unknown programs too.</source>
      <translation>任何有风险的步骤都要等待，包括未知程序。</translation>
    </message>
    <message>
      <source>Any write into {folder}</source>
      <translation>向 {folder} 的任何写入</translation>
    </message>
    <message>
      <source>Any write or delete of a file in {folder}</source>
      <translation>写入或删除 {folder} 中的任何文件</translation>
    </message>
    <message>
      <source>Any {command}, with no new options</source>
      <translation>任何不带新选项的 {command}</translation>
    </message>
    <message>
      <source>App ID</source>
      <translation>App ID</translation>
    </message>
    <message>
      <source>App Secret</source>
      <translation>App Secret</translation>
    </message>
    <message>
      <source>Approvals</source>
      <translation>批准</translation>
    </message>
    <message>
      <source>Approvals and answers wait for off-peak. Denials go out at once.</source>
      <translation>批准和回答会等到低谷时段再发出。拒绝会立即发出。</translation>
    </message>
    <message>
      <source>Approve</source>
      <translation>批准</translation>
    </message>
    <message>
      <source>Approve again</source>
      <translation>再次批准</translation>
    </message>
    <message>
      <source>Approve all {count}</source>
      <translation>全部批准（{count}）</translation>
    </message>
    <message>
      <source>Approve it</source>
      <translation>批准</translation>
    </message>
    <message>
      <source>Approve leaves out 1 permanent call to {target}, which looks like production. Approve it by itself.</source>
      <translation>{target} 看起来是生产环境，批量批准不包含针对它的 1 个不可撤销的调用。请单独批准。</translation>
    </message>
    <message>
      <source>Approve leaves out {count} permanent calls that seem to aim at production: {target}. Approve each by itself.</source>
      <translation>批量批准不包含 {count} 个看起来针对生产环境的不可撤销的调用：{target}。请逐个批准。</translation>
    </message>
    <message>
      <source>Approve them all</source>
      <translation>全部批准</translation>
    </message>
    <message>
      <source>Approved</source>
      <translation>已批准</translation>
    </message>
    <message>
      <source>Approved if your own allow rules cover the call.</source>
      <translation>该调用符合你的允许规则时，自动批准。</translation>
    </message>
    <message>
      <source>Approved later</source>
      <translation>后来已批准</translation>
    </message>
    <message>
      <source>Approved, and held until {time}</source>
      <translation>已批准，暂缓至 {time}</translation>
    </message>
    <message>
      <source>Approved: {what}</source>
      <translation>已批准：{what}</translation>
    </message>
    <message>
      <source>Apr</source>
      <translation>4月</translation>
    </message>
    <message>
      <source>Arguments</source>
      <translation>参数</translation>
    </message>
    <message>
      <source>Arguments: {arguments}</source>
      <translation>参数：{arguments}</translation>
    </message>
    <message>
      <source>Around each call that may change files. They cover ignored files too.</source>
      <translation>在每次可能改动文件的调用前后建立，被 Git 忽略的文件也包含在内。</translation>
    </message>
    <message>
      <source>As last fetched, the remote has all of this branch.</source>
      <translation>按上次获取的状态，远程仓库已有此分支的全部内容。</translation>
    </message>
    <message>
      <source>Asked</source>
      <translation>请求时间</translation>
    </message>
    <message>
      <source>Asked {count} times</source>
      <translation>已请求 {count} 次</translation>
    </message>
    <message>
      <source>Asks a question</source>
      <translation>向你提问</translation>
    </message>
    <message>
      <source>Asks for your approval</source>
      <translation>请求批准</translation>
    </message>
    <message>
      <source>Asks to run without the limits of the agent's sandbox.</source>
      <translation>请求在智能体的沙箱限制之外运行。</translation>
    </message>
    <message>
      <source>At peak their calls are held without asking you.</source>
      <translation>高峰时段，这些工具的调用会自动暂缓，不会询问你。</translation>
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
      <source>At the desk and away</source>
      <translation>在电脑前与离开时</translation>
    </message>
    <message>
      <source>Aug</source>
      <translation>8月</translation>
    </message>
    <message>
      <source>Away</source>
      <translation>离开模式</translation>
    </message>
    <message>
      <source>Away approves</source>
      <translation>离开模式批准的范围</translation>
    </message>
    <message>
      <source>Away approves: {what}</source>
      <translation>离开模式批准：{what}</translation>
    </message>
    <message>
      <source>Away is off.</source>
      <translation>离开模式已关闭。</translation>
    </message>
    <message>
      <source>Away is on</source>
      <translation>离开模式已开启</translation>
    </message>
    <message>
      <source>Away is on.</source>
      <translation>离开模式已开启。</translation>
    </message>
    <message>
      <source>Away now approves more: reading from the web and from services, the project's own code, and local changes that can be undone. Pushes, writes to a service, global installs and unknown programs still wait.</source>
      <translation>离开模式现在会批准更多调用：读取网页和服务、运行项目自己的代码，以及可撤销的本地更改。推送、写入服务、全局安装和未知程序仍会等你决定。</translation>
    </message>
    <message>
      <source>Before you leave the desk</source>
      <translation>离开电脑之前</translation>
    </message>
    <message>
      <source>Before you pair</source>
      <translation>配对之前</translation>
    </message>
    <message>
      <source>Blocked</source>
      <translation>受阻</translation>
    </message>
    <message>
      <source>Blocked work</source>
      <translation>受阻任务</translation>
    </message>
    <message>
      <source>Branches and commits</source>
      <translation>分支与提交</translation>
    </message>
    <message>
      <source>Builds or tests</source>
      <translation>构建或测试</translation>
    </message>
    <message>
      <source>Builds, tests or checks the project on this machine.</source>
      <translation>在本机构建、测试或检查项目。</translation>
    </message>
    <message>
      <source>By you</source>
      <translation>由你操作</translation>
    </message>
    <message>
      <source>Call</source>
      <translation>调用</translation>
    </message>
    <message>
      <source>Call is</source>
      <translation>调用类型</translation>
    </message>
    <message>
      <source>Call to try</source>
      <translation>要测试的调用</translation>
    </message>
    <message>
      <source>Calls of this tool</source>
      <translation>此工具的调用</translation>
    </message>
    <message>
      <source>Calls run unchecked. Only watched tools are refused.</source>
      <translation>调用不经检查直接运行。只有受监视的工具会被拒绝。</translation>
    </message>
    <message>
      <source>Can be undone</source>
      <translation>可撤销</translation>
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
      <source>Cannot open {path}. {cause} Nothing was changed. Start the version of Inbox Tray that wrote it, or move the file away to open the latest backup.</source>
      <translation>无法打开 {path}。{cause}未做任何改动。请启动写入该文件的那个 Inbox Tray 版本，或移走该文件以打开最近的备份。</translation>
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
      <source>Changed</source>
      <translation>修改</translation>
    </message>
    <message>
      <source>Changes</source>
      <translation>改动</translation>
    </message>
    <message>
      <source>Changes 1 file outside the project</source>
      <translation>改动项目外的 1 个文件</translation>
    </message>
    <message>
      <source>Changes a hosted secret</source>
      <translation>更改托管的密钥</translation>
    </message>
    <message>
      <source>Changes a live site, service or cluster.</source>
      <translation>更改线上的站点、服务或集群。</translation>
    </message>
    <message>
      <source>Changes a repository's access</source>
      <translation>更改仓库的访问权限</translation>
    </message>
    <message>
      <source>Changes another machine</source>
      <translation>更改另一台机器</translation>
    </message>
    <message>
      <source>Changes files or settings outside the project.</source>
      <translation>更改项目之外的文件或设置。</translation>
    </message>
    <message>
      <source>Changes inside submodules are not checked.</source>
      <translation>未检查子模块内的更改。</translation>
    </message>
    <message>
      <source>Changes on another machine</source>
      <translation>另一台机器上的更改</translation>
    </message>
    <message>
      <source>Changes on the host {host}</source>
      <translation>主机 {host} 上的更改</translation>
    </message>
    <message>
      <source>Changes outside the project</source>
      <translation>项目之外的改动</translation>
    </message>
    <message>
      <source>Changes rows of {name}</source>
      <translation>修改 {name} 中的行</translation>
    </message>
    <message>
      <source>Changes something on {target}</source>
      <translation>在 {target} 上进行更改</translation>
    </message>
    <message>
      <source>Changes what a registry or a store offers to other people.</source>
      <translation>更改软件仓库或应用商店向他人提供的内容。</translation>
    </message>
    <message>
      <source>Changes who can see a repository, or what protects its branches.</source>
      <translation>更改谁能看到仓库，或其分支的保护设置。</translation>
    </message>
    <message>
      <source>Changes {count} files outside the project</source>
      <translation>改动项目外的 {count} 个文件</translation>
    </message>
    <message>
      <source>Changing hosted secrets</source>
      <translation>更改托管的密钥</translation>
    </message>
    <message>
      <source>Check again</source>
      <translation>重新检查</translation>
    </message>
    <message>
      <source>Check the agents' calls</source>
      <translation>检查智能体的调用</translation>
    </message>
    <message>
      <source>Check the rules</source>
      <translation>检验规则</translation>
    </message>
    <message>
      <source>Checked at {time}</source>
      <translation>检查于 {time}</translation>
    </message>
    <message>
      <source>Checking…</source>
      <translation>正在检查…</translation>
    </message>
    <message>
      <source>Checkpoints by project</source>
      <translation>各项目的检查点</translation>
    </message>
    <message>
      <source>Choose a file…</source>
      <translation>选择文件…</translation>
    </message>
    <message>
      <source>Choose a folder</source>
      <translation>选择文件夹</translation>
    </message>
    <message>
      <source>Choose effects</source>
      <translation>选择影响</translation>
    </message>
    <message>
      <source>Choose…</source>
      <translation>选择…</translation>
    </message>
    <message>
      <source>Clear the record</source>
      <translation>清空记录</translation>
    </message>
    <message>
      <source>Clear the record? Calls that can still be undone stay in it.</source>
      <translation>要清空记录吗？仍可撤销的调用会保留。</translation>
    </message>
    <message>
      <source>Click to approve.</source>
      <translation>点击即批准。</translation>
    </message>
    <message>
      <source>Click to review and decide.</source>
      <translation>点击查看并处理。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Closed by itself</source>
      <translation>已自动关闭</translation>
    </message>
    <message>
      <source>Closing message</source>
      <translation>收尾消息</translation>
    </message>
    <message>
      <source>Cluster</source>
      <translation>集群</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Code that cannot be checked</source>
      <translation>无法检查的代码</translation>
    </message>
    <message>
      <source>Codex could not wake the session ({cause}). Send it any message, and the notice arrives then.</source>
      <translation>Codex 未能唤醒会话（{cause}）。在会话中发任意一条消息，通知消息即会送达。</translation>
    </message>
    <message>
      <source>Codex pauses a session that was interrupted. Send it any message, resuming it first if it has exited. The notice arrives then.</source>
      <translation>Codex 会暂停被中断的会话。请在会话中发任意一条消息（若已退出，请先恢复），通知消息届时会送达。</translation>
    </message>
    <message>
      <source>Codex skips every hook in {path}, because it does not know “{part}”. Remove that.</source>
      <translation>Codex 不认识“{part}”，因此会跳过 {path} 中的所有钩子。请删除这一项。</translation>
    </message>
    <message>
      <source>Comes from</source>
      <translation>来自</translation>
    </message>
    <message>
      <source>Command</source>
      <translation>命令</translation>
    </message>
    <message>
      <source>Command, {count} lines</source>
      <translation>命令，共 {count} 行</translation>
    </message>
    <message>
      <source>Command:
{command}</source>
      <translation>命令：
{command}</translation>
    </message>
    <message>
      <source>Comparing…</source>
      <translation>正在比较…</translation>
    </message>
    <message>
      <source>Connect</source>
      <translation>连接</translation>
    </message>
    <message>
      <source>Connect again</source>
      <translation>重新连接</translation>
    </message>
    <message>
      <source>Connect it under Agents in Preferences.</source>
      <translation>请在偏好设置的“智能体”中连接。</translation>
    </message>
    <message>
      <source>Connected agents go on with nothing checking their calls. Only their own permissions still apply.</source>
      <translation>已连接的智能体会继续运行，调用不再经过检查，只受自身权限的限制。</translation>
    </message>
    <message>
      <source>Connected agents keep only their read-only tools. For any other call, even a command such as ls, they stop and ask you themselves, or are refused where they cannot ask. Codex cannot ask, and reads files with commands, so it cannot even read.</source>
      <translation>已连接的智能体只能使用只读工具。遇到其他调用（即使是 ls 这样的命令）时会停下来自行向你确认；无法确认时，调用会被拒绝。Codex 无法向你确认，又靠命令读取文件，所以连读取也做不到。</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>Contains</source>
      <translation>包含</translation>
    </message>
    <message>
      <source>Context</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>Continue</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Continue at {time}</source>
      <translation>{time} 继续</translation>
    </message>
    <message>
      <source>Continue now</source>
      <translation>立即继续</translation>
    </message>
    <message>
      <source>Continue once the limit has been reset.</source>
      <translation>用量重置后再继续。</translation>
    </message>
    <message>
      <source>Continue once the provider is back.</source>
      <translation>服务恢复后再继续。</translation>
    </message>
    <message>
      <source>Continue to try again.</source>
      <translation>点“继续”重试。</translation>
    </message>
    <message>
      <source>Continue, and the agent tries to shorten it. Or start a new session.</source>
      <translation>点“继续”，智能体会尝试压缩对话。也可以新开一个会话。</translation>
    </message>
    <message>
      <source>Continued</source>
      <translation>已继续</translation>
    </message>
    <message>
      <source>Continued with your message</source>
      <translation>已带着你的消息继续</translation>
    </message>
    <message>
      <source>Continued: {what}</source>
      <translation>已继续：{what}</translation>
    </message>
    <message>
      <source>Control token</source>
      <translation>控制令牌</translation>
    </message>
    <message>
      <source>Control token: </source>
      <translation>控制令牌：</translation>
    </message>
    <message>
      <source>Copied</source>
      <translation>已复制</translation>
    </message>
    <message>
      <source>Copied the command that opens the session: {command}</source>
      <translation>已复制用于打开该会话的命令：{command}</translation>
    </message>
    <message>
      <source>Copied the session's id: {id}</source>
      <translation>已复制会话 ID：{id}</translation>
    </message>
    <message>
      <source>Copies are turned off.</source>
      <translation>副本功能已关闭。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy it now, into a password manager. It is shown only this once.</source>
      <translation>令牌只显示这一次，请现在就复制到密码管理器中。</translation>
    </message>
    <message>
      <source>Copy rule</source>
      <translation>复制规则</translation>
    </message>
    <message>
      <source>Copy the command</source>
      <translation>复制命令</translation>
    </message>
    <message>
      <source>Copy the link</source>
      <translation>复制链接</translation>
    </message>
    <message>
      <source>Costly tools</source>
      <translation>高成本工具</translation>
    </message>
    <message>
      <source>Could not be read</source>
      <translation>无法解析</translation>
    </message>
    <message>
      <source>Could not be read with confidence, so it may do more than it seems to.</source>
      <translation>无法可靠地解析，实际做的事可能比看起来更多。</translation>
    </message>
    <message>
      <source>Counted from when the agent is told.</source>
      <translation>从通知智能体时算起。</translation>
    </message>
    <message>
      <source>Database</source>
      <translation>数据库</translation>
    </message>
    <message>
      <source>Database address</source>
      <translation>数据库地址</translation>
    </message>
    <message>
      <source>Date in Beijing</source>
      <translation>北京日期</translation>
    </message>
    <message>
      <source>Dec</source>
      <translation>12月</translation>
    </message>
    <message>
      <source>Decide from a chat when you have left the desk. It needs no server and no public address.</source>
      <translation>离开电脑时，在聊天里做决定。不需要服务器，也不需要公网地址。</translation>
    </message>
    <message>
      <source>Decide them one by one</source>
      <translation>逐条处理</translation>
    </message>
    <message>
      <source>Decided</source>
      <translation>处理记录</translation>
    </message>
    <message>
      <source>DeepSeek Harness could not wake the session ({cause}). Open it and tell it to try again.</source>
      <translation>DeepSeek Harness 无法唤醒该会话（{cause}）。请打开会话，让智能体重试。</translation>
    </message>
    <message>
      <source>DeepSeek costs twice as much at peak. Work that spends tokens can wait for the cheap hours.</source>
      <translation>DeepSeek 在高峰时段的价格是两倍。消耗 token 的工作可以等到低谷时段。</translation>
    </message>
    <message>
      <source>Delete rule</source>
      <translation>删除规则</translation>
    </message>
    <message>
      <source>Delete this rule, with the changes that are not saved?</source>
      <translation>要删除这条规则及其未保存的修改吗？</translation>
    </message>
    <message>
      <source>Deleted {path}.</source>
      <translation>已删除 {path}。</translation>
    </message>
    <message>
      <source>Deleted “{rule}”. Undo brings it back.</source>
      <translation>已删除“{rule}”，可以撤销。</translation>
    </message>
    <message>
      <source>Deletes 1 file that git cannot bring back</source>
      <translation>删除 1 个 Git 无法恢复的文件</translation>
    </message>
    <message>
      <source>Deletes 1 file that git has</source>
      <translation>删除 1 个 Git 已保存的文件</translation>
    </message>
    <message>
      <source>Deletes a branch or a tag on the remote.</source>
      <translation>删除远程的分支或标签。</translation>
    </message>
    <message>
      <source>Deletes a file</source>
      <translation>删除文件</translation>
    </message>
    <message>
      <source>Deletes a folder</source>
      <translation>删除文件夹</translation>
    </message>
    <message>
      <source>Deletes a folder and everything in it.</source>
      <translation>删除一个文件夹及其中的全部内容。</translation>
    </message>
    <message>
      <source>Deletes a remote branch</source>
      <translation>删除远程分支</translation>
    </message>
    <message>
      <source>Deletes and discards inside the workspace run without asking, once they are copied.</source>
      <translation>工作区内的删除和丢弃操作在留存副本后直接执行，不再询问。</translation>
    </message>
    <message>
      <source>Deletes at most 1 file</source>
      <translation>最多删除 1 个文件</translation>
    </message>
    <message>
      <source>Deletes at most {count} files</source>
      <translation>最多删除 {count} 个文件</translation>
    </message>
    <message>
      <source>Deletes every file that matches, however many there are.</source>
      <translation>删除所有匹配的文件，不论有多少。</translation>
    </message>
    <message>
      <source>Deletes from a service</source>
      <translation>删除服务上的数据</translation>
    </message>
    <message>
      <source>Deletes many files</source>
      <translation>批量删除文件</translation>
    </message>
    <message>
      <source>Deletes on services and devices</source>
      <translation>删除服务和设备上的数据</translation>
    </message>
    <message>
      <source>Deletes rows of {name}</source>
      <translation>删除 {name} 中的行</translation>
    </message>
    <message>
      <source>Deletes single files in the project.</source>
      <translation>删除项目中的个别文件。</translation>
    </message>
    <message>
      <source>Deletes something that a service keeps.</source>
      <translation>删除保存在服务上的内容。</translation>
    </message>
    <message>
      <source>Deletes that lose nothing</source>
      <translation>没有损失的删除</translation>
    </message>
    <message>
      <source>Deletes the deployment {name}</source>
      <translation>删除部署 {name}</translation>
    </message>
    <message>
      <source>Deletes the namespace {name}</source>
      <translation>删除命名空间 {name}</translation>
    </message>
    <message>
      <source>Deletes the only copy of {name}</source>
      <translation>删除仅此一份的 {name}</translation>
    </message>
    <message>
      <source>Deletes the volume {name}</source>
      <translation>删除存储卷 {name}</translation>
    </message>
    <message>
      <source>Deletes {count} files that git cannot bring back</source>
      <translation>删除 {count} 个 Git 无法恢复的文件</translation>
    </message>
    <message>
      <source>Deletes {count} files that git has</source>
      <translation>删除 {count} 个 Git 已保存的文件</translation>
    </message>
    <message>
      <source>Deletes {name}</source>
      <translation>删除 {name}</translation>
    </message>
    <message>
      <source>Deletes {target} on the remote</source>
      <translation>删除远程的 {target}</translation>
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
      <source>Denied: {what}</source>
      <translation>已拒绝：{what}</translation>
    </message>
    <message>
      <source>Deny</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>Deny all {count}</source>
      <translation>拒绝全部 {count} 条</translation>
    </message>
    <message>
      <source>Deploys changes</source>
      <translation>部署变更</translation>
    </message>
    <message>
      <source>Deploys {name}</source>
      <translation>部署 {name}</translation>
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
      <source>Destroys cloud, cluster or container resources, and the data they hold.</source>
      <translation>销毁云、集群或容器资源，以及其中的数据。</translation>
    </message>
    <message>
      <source>Destroys data</source>
      <translation>销毁数据</translation>
    </message>
    <message>
      <source>Destroys resources</source>
      <translation>销毁资源</translation>
    </message>
    <message>
      <source>Details of the call</source>
      <translation>调用详情</translation>
    </message>
    <message>
      <source>Details of the request</source>
      <translation>请求详情</translation>
    </message>
    <message>
      <source>Details of the session</source>
      <translation>会话详情</translation>
    </message>
    <message>
      <source>Directory: {directory}</source>
      <translation>目录：{directory}</translation>
    </message>
    <message>
      <source>Discard changes</source>
      <translation>放弃修改</translation>
    </message>
    <message>
      <source>Discards the changes in 1 file</source>
      <translation>丢弃 1 个文件的改动</translation>
    </message>
    <message>
      <source>Discards the changes in {count} files</source>
      <translation>丢弃 {count} 个文件的改动</translation>
    </message>
    <message>
      <source>Discards work</source>
      <translation>丢弃工作成果</translation>
    </message>
    <message>
      <source>Disconnect</source>
      <translation>断开</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Dismissed</source>
      <translation>已忽略</translation>
    </message>
    <message>
      <source>Dismissed: {what}</source>
      <translation>已忽略：{what}</translation>
    </message>
    <message>
      <source>Do not export {variable} in a shell that starts an agent, or save it where one can read it. With it, an agent could approve its own requests.</source>
      <translation>不要在会启动智能体的 shell 中导出 {variable}，也不要存在智能体读得到的地方。智能体拿到令牌就能批准自己的请求。</translation>
    </message>
    <message>
      <source>Does not contain</source>
      <translation>不包含</translation>
    </message>
    <message>
      <source>Does not match</source>
      <translation>不匹配正则</translation>
    </message>
    <message>
      <source>Drops 1 commit</source>
      <translation>丢弃 1 个提交</translation>
    </message>
    <message>
      <source>Drops 1 commit and {files}</source>
      <translation>丢弃 1 个提交和 {files}</translation>
    </message>
    <message>
      <source>Drops 1 stash</source>
      <translation>丢弃 1 条 stash</translation>
    </message>
    <message>
      <source>Drops the database {name}</source>
      <translation>删除数据库 {name}</translation>
    </message>
    <message>
      <source>Drops the schema {name}</source>
      <translation>删除模式 {name}</translation>
    </message>
    <message>
      <source>Drops the table {name}</source>
      <translation>删除表 {name}</translation>
    </message>
    <message>
      <source>Drops {count} commits</source>
      <translation>丢弃 {count} 个提交</translation>
    </message>
    <message>
      <source>Drops {count} commits and {files}</source>
      <translation>丢弃 {count} 个提交和 {files}</translation>
    </message>
    <message>
      <source>Drops {count} stashes</source>
      <translation>丢弃 {count} 条 stash</translation>
    </message>
    <message>
      <source>Drops, empties or overwrites data in a database.</source>
      <translation>删除、清空或覆盖数据库中的数据。</translation>
    </message>
    <message>
      <source>Each one comes to the inbox, and the agent carries on.</source>
      <translation>每一条都进入收件箱，智能体继续工作。</translation>
    </message>
    <message>
      <source>Each step of a call takes the first rule that matches it.</source>
      <translation>调用的每个步骤都采用第一条与之匹配的规则。</translation>
    </message>
    <message>
      <source>Each stop becomes a request.</source>
      <translation>每次停止都会成为一条请求。</translation>
    </message>
    <message>
      <source>Edit a rule to see which calls it would treat differently.</source>
      <translation>修改一条规则，即可看到哪些调用的结果会改变。</translation>
    </message>
    <message>
      <source>Edit rules…</source>
      <translation>编辑规则…</translation>
    </message>
    <message>
      <source>Editing by hand</source>
      <translation>手动编辑</translation>
    </message>
    <message>
      <source>Empties the table {name}</source>
      <translation>清空表 {name}</translation>
    </message>
    <message>
      <source>Ending programs by a common name</source>
      <translation>按常见名称结束程序</translation>
    </message>
    <message>
      <source>Ends at</source>
      <translation>到期时间</translation>
    </message>
    <message>
      <source>Ends every process of a common name, or every terminal session. Other agents may be among them.</source>
      <translation>结束某个常见名称的所有进程，或所有终端会话。其中可能有其他智能体。</translation>
    </message>
    <message>
      <source>Ends other programs</source>
      <translation>结束其他程序</translation>
    </message>
    <message>
      <source>Ends {time}</source>
      <translation>{time} 到期</translation>
    </message>
    <message>
      <source>Entry</source>
      <translation>记录编号</translation>
    </message>
    <message>
      <source>Entry {id} changed nothing.</source>
      <translation>记录 {id} 没有改动任何内容。</translation>
    </message>
    <message>
      <source>Entry {id} has no copy, so it cannot be undone.</source>
      <translation>记录 {id} 没有副本，无法撤销。</translation>
    </message>
    <message>
      <source>Entry {id} is already undone.</source>
      <translation>记录 {id} 已经撤销过了。</translation>
    </message>
    <message>
      <source>Entry {id} is undone.</source>
      <translation>记录 {id} 已撤销。</translation>
    </message>
    <message>
      <source>Environment</source>
      <translation>环境</translation>
    </message>
    <message>
      <source>Erases a phone, a simulator or an app's data on one.</source>
      <translation>抹掉手机、模拟器，或其中某个应用的数据。</translation>
    </message>
    <message>
      <source>Erases mail or the trash</source>
      <translation>清除邮件或回收站</translation>
    </message>
    <message>
      <source>Erases mail, or empties the trash, for good.</source>
      <translation>永久清除邮件，或清空回收站。</translation>
    </message>
    <message>
      <source>Erasing mail or the trash</source>
      <translation>清除邮件或回收站</translation>
    </message>
    <message>
      <source>Estimated: the year's official holidays are not known yet. You can set days below.</source>
      <translation>估算：该年的官方节假日安排尚未公布。你可以在下方指定日期。</translation>
    </message>
    <message>
      <source>Every call</source>
      <translation>所有调用</translation>
    </message>
    <message>
      <source>Every call of a watched tool needs your yes, however harmless.</source>
      <translation>受监视工具的每次调用都需要你同意，哪怕完全无害。</translation>
    </message>
    <message>
      <source>Every file on {branch} would stay the same. Only the history changes, as in a squash.</source>
      <translation>{branch} 上的文件全都不变，只改写历史，例如压缩提交。</translation>
    </message>
    <message>
      <source>Everything is as it was before the call.</source>
      <translation>一切都与调用前相同。</translation>
    </message>
    <message>
      <source>Exited</source>
      <translation>已退出</translation>
    </message>
    <message>
      <source>Expired</source>
      <translation>已过期</translation>
    </message>
    <message>
      <source>Export rules</source>
      <translation>导出规则</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Failed</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>Failed with exit status {code}</source>
      <translation>失败，退出码 {code}</translation>
    </message>
    <message>
      <source>Feb</source>
      <translation>2月</translation>
    </message>
    <message>
      <source>Feishu</source>
      <translation>飞书</translation>
    </message>
    <message>
      <source>Feishu or Lark</source>
      <translation>飞书或 Lark</translation>
    </message>
    <message>
      <source>Fetches commits</source>
      <translation>获取提交</translation>
    </message>
    <message>
      <source>Fetches from a remote, and at most moves a branch forward.</source>
      <translation>从远程仓库获取，至多让分支快进。</translation>
    </message>
    <message>
      <source>Files were removed or emptied although you denied #{id}</source>
      <translation>你已拒绝 #{id}，但文件仍被删除或清空</translation>
    </message>
    <message>
      <source>Files were removed or emptied while #{id} waited for you</source>
      <translation>#{id} 还在等你决定，文件却已被删除或清空</translation>
    </message>
    <message>
      <source>Find a file</source>
      <translation>查找文件</translation>
    </message>
    <message>
      <source>Find a session</source>
      <translation>查找会话</translation>
    </message>
    <message>
      <source>Finish pairing</source>
      <translation>完成配对</translation>
    </message>
    <message>
      <source>Finish set-up</source>
      <translation>完成设置</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Folder it runs in</source>
      <translation>运行目录</translation>
    </message>
    <message>
      <source>Folders or links are nested too deeply to check.</source>
      <translation>文件夹或链接嵌套过深，无法检查。</translation>
    </message>
    <message>
      <source>Follow my rules</source>
      <translation>按我的规则</translation>
    </message>
    <message>
      <source>For 15 minutes</source>
      <translation>15 分钟</translation>
    </message>
    <message>
      <source>For an hour</source>
      <translation>1 小时</translation>
    </message>
    <message>
      <source>For an hour, in this project</source>
      <translation>1 小时内，仅限此项目</translation>
    </message>
    <message>
      <source>For this app, and for what it tells your agents.</source>
      <translation>用于本应用，也用于发给智能体的消息。</translation>
    </message>
    <message>
      <source>For this project</source>
      <translation>仅限此项目</translation>
    </message>
    <message>
      <source>For this session</source>
      <translation>仅限此会话</translation>
    </message>
    <message>
      <source>Force push</source>
      <translation>强制推送</translation>
    </message>
    <message>
      <source>Force push to {target}</source>
      <translation>强制推送到 {target}</translation>
    </message>
    <message>
      <source>Force pushes and lost work</source>
      <translation>强制推送与丢弃改动</translation>
    </message>
    <message>
      <source>Forget the history</source>
      <translation>清除历史</translation>
    </message>
    <message>
      <source>Forget the history of {project}? Nothing that has run there can then be undone. Its files stay.</source>
      <translation>要清除 {project} 的历史吗？此后在其中执行过的调用都无法撤销。项目文件不受影响。</translation>
    </message>
    <message>
      <source>Forgets resources</source>
      <translation>不再管理资源</translation>
    </message>
    <message>
      <source>Forget…</source>
      <translation>清除…</translation>
    </message>
    <message>
      <source>Formats, repartitions or overwrites a disk.</source>
      <translation>格式化、重新分区或覆写磁盘。</translation>
    </message>
    <message>
      <source>Fri</source>
      <translation>周五</translation>
    </message>
    <message>
      <source>From a notification</source>
      <translation>通过通知</translation>
    </message>
    <message>
      <source>From a phone, in Feishu</source>
      <translation>通过手机上的飞书</translation>
    </message>
    <message>
      <source>From a phone, in Telegram</source>
      <translation>通过手机上的 Telegram</translation>
    </message>
    <message>
      <source>From a script</source>
      <translation>来自脚本</translation>
    </message>
    <message>
      <source>From entry {id} on, this session has nothing to roll back.</source>
      <translation>从记录 {id} 起，该会话没有可回滚的改动。</translation>
    </message>
    <message>
      <source>From now on</source>
      <translation>今后遇到时</translation>
    </message>
    <message>
      <source>From the command line or a script</source>
      <translation>通过命令行或脚本</translation>
    </message>
    <message>
      <source>General</source>
      <translation>通用</translation>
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
      <source>Git gives no answer in {path}, so nothing there counts as committed or rebuildable, and more calls wait. {cause}</source>
      <translation>Git 在 {path} 中没有回应，因此那里的内容都不算已提交或可重新生成，会有更多调用需要等待。{cause}</translation>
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
      <source>Git's staging area goes back to how it was.</source>
      <translation>Git 暂存区将恢复原状。</translation>
    </message>
    <message>
      <source>Give an HTTP proxy, such as http://127.0.0.1:7890 or http://name:password@host:8080.</source>
      <translation>请填写 HTTP 代理，例如 http://127.0.0.1:7890 或 http://name:password@host:8080。</translation>
    </message>
    <message>
      <source>Give up</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Go to Agents</source>
      <translation>前往“智能体”</translation>
    </message>
    <message>
      <source>Go to session</source>
      <translation>前往会话</translation>
    </message>
    <message>
      <source>Goes round #{id}</source>
      <translation>绕过 #{id}</translation>
    </message>
    <message>
      <source>Goes round denied #{id}</source>
      <translation>绕过已拒绝的 #{id}</translation>
    </message>
    <message>
      <source>Group writes into one folder</source>
      <translation>合并对同一文件夹的写入</translation>
    </message>
    <message>
      <source>HTTP proxy, if you need one</source>
      <translation>HTTP 代理（可选）</translation>
    </message>
    <message>
      <source>Has effect</source>
      <translation>产生的影响</translation>
    </message>
    <message>
      <source>Held</source>
      <translation>已暂缓</translation>
    </message>
    <message>
      <source>Held until off-peak: {what}</source>
      <translation>已暂缓到低谷时段：{what}</translation>
    </message>
    <message>
      <source>Held until {time}</source>
      <translation>暂缓至 {time}</translation>
    </message>
    <message>
      <source>History</source>
      <translation>历史</translation>
    </message>
    <message>
      <source>History is kept for</source>
      <translation>历史保留时长</translation>
    </message>
    <message>
      <source>History takes at most</source>
      <translation>历史占用上限</translation>
    </message>
    <message>
      <source>Hold at peak</source>
      <translation>高峰时暂缓</translation>
    </message>
    <message>
      <source>Holiday</source>
      <translation>休息日</translation>
    </message>
    <message>
      <source>Host</source>
      <translation>主机</translation>
    </message>
    <message>
      <source>Hosted project</source>
      <translation>云端项目</translation>
    </message>
    <message>
      <source>Idle</source>
      <translation>空闲</translation>
    </message>
    <message>
      <source>Idle sessions first</source>
      <translation>空闲会话优先</translation>
    </message>
    <message>
      <source>If it is in use, restart it.</source>
      <translation>如果正在使用，请重启。</translation>
    </message>
    <message>
      <source>If it is still undecided, or its approval unused.</source>
      <translation>适用于仍未处理、或批准后未使用的请求。</translation>
    </message>
    <message>
      <source>If it ran now</source>
      <translation>如果现在运行</translation>
    </message>
    <message>
      <source>Image</source>
      <translation>镜像</translation>
    </message>
    <message>
      <source>Import rules</source>
      <translation>导入规则</translation>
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
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>In Beijing time, such as 09:00-12:00, 14:00-18:00.</source>
      <translation>按北京时间填写，例如 09:00-12:00, 14:00-18:00。</translation>
    </message>
    <message>
      <source>In Telegram, send /newbot to @BotFather, and paste the token that it gives you.</source>
      <translation>在 Telegram 中向 @BotFather 发送 /newbot，再把得到的令牌粘贴到这里。</translation>
    </message>
    <message>
      <source>In the window</source>
      <translation>在窗口中</translation>
    </message>
    <message>
      <source>Inbox</source>
      <translation>收件箱</translation>
    </message>
    <message>
      <source>Inbox Tray cannot preview this. That does not mean that it is harmless.</source>
      <translation>Inbox Tray 无法预览此调用，但这不代表没有危害。</translation>
    </message>
    <message>
      <source>Inbox Tray closed #{id}, because what it would delete has gone. The call did not run.</source>
      <translation>Inbox Tray 已关闭 #{id}，因为它要删除的内容已不存在。该调用未执行。</translation>
    </message>
    <message>
      <source>Inbox Tray connects to these: {agents}</source>
      <translation>Inbox Tray 可以连接：{agents}</translation>
    </message>
    <message>
      <source>Inbox Tray could not check the disk in time, so this call did not run. #{id} is still approved. Make the same call again in a moment.</source>
      <translation>Inbox Tray 未能及时检查磁盘，因此这次调用没有执行。#{id} 的批准仍然有效，请稍后再发起同一调用。</translation>
    </message>
    <message>
      <source>Inbox Tray could not check this call, so it did not run. {cause}</source>
      <translation>Inbox Tray 无法检查此调用，因此没有执行。{cause}</translation>
    </message>
    <message>
      <source>Inbox Tray could not record this call, so it did not run. {cause}</source>
      <translation>Inbox Tray 无法记录此调用，因此没有执行。{cause}</translation>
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
      <source>Inbox Tray is in the tray before your agents need it.</source>
      <translation>登录后自动在托盘中运行，智能体随时可用。</translation>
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
      <source>Inbox Tray is paused, so every call passes.</source>
      <translation>防护已暂停，所有调用都会放行。</translation>
    </message>
    <message>
      <source>Inbox Tray is quitting.</source>
      <translation>Inbox Tray 正在退出。</translation>
    </message>
    <message>
      <source>Inbox Tray notification</source>
      <translation>Inbox Tray 通知</translation>
    </message>
    <message>
      <source>Inbox Tray queued this as #{id} for the user. Nothing is broken. Carry on with other work, and do not ask again. A message from Inbox Tray will bring the answer.</source>
      <translation>Inbox Tray 已将此问题排队（#{id}），等待用户回答。这不是故障，请继续做其他工作，不要再问。Inbox Tray 会发消息带来回答。</translation>
    </message>
    <message>
      <source>Inbox Tray queued this call as #{id} for the user's approval, so it did not run. {because} Nothing is broken. Carry on with other work. Do not retry, and do not reach the same end another way. The user approves in Inbox Tray's window or notification, not in this chat. A message from Inbox Tray will say when #{id} is decided.</source>
      <translation>此调用未执行：已由 Inbox Tray 排队（#{id}），等待用户批准。{because}这不是故障，请继续做其他工作。不要重试，也不要用别的方式达到同样目的。用户在 Inbox Tray 的窗口或通知里批准，而不是在本对话里。#{id} 有结果后，Inbox Tray 会发来消息。</translation>
    </message>
    <message>
      <source>Inbox Tray ran out of time checking this call, so it did not run, and is queued as #{id}. You may make the same call again in a moment: it goes through if the check finds no risk. Otherwise a message from Inbox Tray will say when #{id} is decided.</source>
      <translation>Inbox Tray 检查这次调用时超时，因此它没有执行，已排队为 #{id}。你可以稍后再发起同一调用：如果检查没有发现风险，它就会放行。否则 #{id} 有了决定后，Inbox Tray 会发消息告知。</translation>
    </message>
    <message>
      <source>Inbox Tray, which checks this agent's calls, is not running, so this call did not run. Tell the user to start Inbox Tray.</source>
      <translation>负责检查调用的 Inbox Tray 未运行，因此此调用未执行。请告诉用户启动 Inbox Tray。</translation>
    </message>
    <message>
      <source>Inbox Tray: #{id} expired without an answer.</source>
      <translation>Inbox Tray：#{id} 未获答复，已过期。</translation>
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
      <translation>Inbox Tray：用户批准了 #{id}。同一调用现在会被放行，仅限一次。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user denied #{id}. Do not try again, and do not reach the same end another way.</source>
      <translation>Inbox Tray：用户拒绝了 #{id}。不要重试，也不要用别的方式达到同样目的。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user rolled this session back to before this call, so all that it has changed since is gone. Read files again before you rely on them, and do not redo the work unless the user asks.</source>
      <translation>Inbox Tray：用户已把本会话回滚到此调用之前，此后的改动都已撤销。使用文件前请重新读取；除非用户要求，不要重做这些工作。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user took back an Undo, so the changes of this call are in effect again.</source>
      <translation>Inbox Tray：用户取消了一次撤销，此调用的改动已重新生效。</translation>
    </message>
    <message>
      <source>Inbox Tray: the user undid this call, so the files are as they were before it. Do not make it again unless the user asks.</source>
      <translation>Inbox Tray：用户撤销了此调用，文件已恢复到调用之前的状态。除非用户要求，不要再次执行。</translation>
    </message>
    <message>
      <source>Inbox Tray: your last turn was cut short. Carry on with the task from where it stopped.</source>
      <translation>Inbox Tray：你的上一轮被中断了。请从中断处继续完成任务。</translation>
    </message>
    <message>
      <source>Install an agent, then run: {command}</source>
      <translation>请先安装智能体，再运行：{command}</translation>
    </message>
    <message>
      <source>Install git. Until then nothing counts as committed, so more calls wait.</source>
      <translation>请安装 git。在此之前，任何内容都不算已提交，会有更多调用需要等待。</translation>
    </message>
    <message>
      <source>Installed the bridge at {path}.</source>
      <translation>已将桥接插件安装到 {path}。</translation>
    </message>
    <message>
      <source>Installed the hook in {path}.</source>
      <translation>已将钩子安装到 {path}。</translation>
    </message>
    <message>
      <source>Installs locked packages</source>
      <translation>安装已锁定的依赖</translation>
    </message>
    <message>
      <source>Installs the packages that the project's lock file names.</source>
      <translation>安装项目锁文件中列出的依赖。</translation>
    </message>
    <message>
      <source>Is blocked</source>
      <translation>工作受阻</translation>
    </message>
    <message>
      <source>Is exactly</source>
      <translation>完全等于</translation>
    </message>
    <message>
      <source>It answers with error {code}.</source>
      <translation>服务返回错误 {code}。</translation>
    </message>
    <message>
      <source>It answers with error {code}: {message}</source>
      <translation>服务返回错误 {code}：{message}</translation>
    </message>
    <message>
      <source>It builds, tests or commits on this machine.</source>
      <translation>只在本机构建、测试或提交。</translation>
    </message>
    <message>
      <source>It can be undone: git has all that it removes or replaces.</source>
      <translation>可以撤销：将被删除或覆盖的内容都已保存在 Git 中。</translation>
    </message>
    <message>
      <source>It can be undone: what it removes or replaces is copied first.</source>
      <translation>可以撤销：删除或覆盖之前会先留存副本。</translation>
    </message>
    <message>
      <source>It cannot be reached. Check the network and the proxy.</source>
      <translation>连不上服务。请检查网络和代理。</translation>
    </message>
    <message>
      <source>It cannot be undone from here: it acts on another machine. What was last fetched of the branch is kept, so that you can push it back.</source>
      <translation>无法在本机撤销：操作发生在另一台机器上。该分支上次获取到的内容会保留，你可以再推送回去。</translation>
    </message>
    <message>
      <source>It cannot be undone. {cause}</source>
      <translation>无法撤销。{cause}</translation>
    </message>
    <message>
      <source>It cannot be undone: it acts on another machine or a service.</source>
      <translation>无法撤销：操作的是另一台机器或某项服务。</translation>
    </message>
    <message>
      <source>It changes 1 existing file.</source>
      <translation>将更改 1 个现有文件。</translation>
    </message>
    <message>
      <source>It changes a repository's visibility or protection.</source>
      <translation>它会更改仓库的可见性或保护设置。</translation>
    </message>
    <message>
      <source>It changes another machine.</source>
      <translation>会更改另一台机器。</translation>
    </message>
    <message>
      <source>It changes {count} existing files.</source>
      <translation>将更改 {count} 个现有文件。</translation>
    </message>
    <message>
      <source>It closed the connection.</source>
      <translation>服务关闭了连接。</translation>
    </message>
    <message>
      <source>It could change Inbox Tray or an agent's hook settings, or read the copies for Undo.</source>
      <translation>可能改动 Inbox Tray 或智能体的钩子设置，或读取撤销副本。</translation>
    </message>
    <message>
      <source>It could not be read well enough to call it safe.</source>
      <translation>无法完整解析，不能确认是否安全。</translation>
    </message>
    <message>
      <source>It could not be upgraded, and was not changed: {cause}</source>
      <translation>升级失败，文件未被改动：{cause}</translation>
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
      <source>It deletes data that is kept somewhere else.</source>
      <translation>会删除保存在别处的数据。</translation>
    </message>
    <message>
      <source>It deletes many files at once.</source>
      <translation>会一次删除大量文件。</translation>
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
      <translation>会销毁已存数据或运行中的资源。</translation>
    </message>
    <message>
      <source>It did not run in a project on this computer.</source>
      <translation>它不是在本机的项目中执行的。</translation>
    </message>
    <message>
      <source>It did not run, and was asked again, because no copy for Undo could be kept. {cause}</source>
      <translation>未能留存撤销副本，因此没有执行，已重新请求批准。{cause}</translation>
    </message>
    <message>
      <source>It does not accept the app's id and secret. Pair again with current ones.</source>
      <translation>服务不接受这个 App ID 和 App Secret。请用有效的值重新配对。</translation>
    </message>
    <message>
      <source>It does not accept the bot's token. Pair again with a current one.</source>
      <translation>服务不接受这个机器人令牌。请用有效的令牌重新配对。</translation>
    </message>
    <message>
      <source>It does not trust the hooks yet, so it skips them.</source>
      <translation>钩子尚未获得信任，因此会被跳过。</translation>
    </message>
    <message>
      <source>It erases mail or the trash for good.</source>
      <translation>它会永久清除邮件或回收站中的内容。</translation>
    </message>
    <message>
      <source>It goes to the agent in a few seconds.</source>
      <translation>几秒后发送给智能体。</translation>
    </message>
    <message>
      <source>It has been told to go on.</source>
      <translation>已通知它继续。</translation>
    </message>
    <message>
      <source>It has had too many calls from this bot, and asks it to wait.</source>
      <translation>此机器人的调用过于频繁，服务要求稍后再试。</translation>
    </message>
    <message>
      <source>It has hidden or direction-changing characters, which are spelled out in red.</source>
      <translation>其中含有隐藏字符或改变文字方向的字符，已用红色标出。</translation>
    </message>
    <message>
      <source>It has not been heard from since Inbox Tray started.</source>
      <translation>Inbox Tray 启动以来还没有收到过消息。</translation>
    </message>
    <message>
      <source>It has too many files to check beforehand.</source>
      <translation>文件太多，无法事先检查。</translation>
    </message>
    <message>
      <source>It holds more than the limit of {limit} values. Send less.</source>
      <translation>内容超过了 {limit} 个值的上限。请少发一些。</translation>
    </message>
    <message>
      <source>It is a link. Save the file itself there.</source>
      <translation>这是一个链接。请把文件本身保存到那里。</translation>
    </message>
    <message>
      <source>It is asked again, because no copy for Undo could be kept. {cause}</source>
      <translation>未能留存撤销副本，因此再次请你决定。{cause}</translation>
    </message>
    <message>
      <source>It is connected, and its calls are checked.</source>
      <translation>已连接，调用会经过检查。</translation>
    </message>
    <message>
      <source>It is connected, trusted and up to date.</source>
      <translation>已连接、已受信任，且为最新。</translation>
    </message>
    <message>
      <source>It is connected. It counts as guarded once a call from it has been seen.</source>
      <translation>已连接。收到第一次调用后，才算已受防护。</translation>
    </message>
    <message>
      <source>It is empty.</source>
      <translation>文件为空。</translation>
    </message>
    <message>
      <source>It is in a temp folder.</source>
      <translation>它位于临时文件夹中。</translation>
    </message>
    <message>
      <source>It is larger than the limit of 16 MiB. Send less.</source>
      <translation>内容超过 16 MiB 的上限，请减少后再发送。</translation>
    </message>
    <message>
      <source>It is not a YAML list. Start each entry with a dash.</source>
      <translation>这不是 YAML 列表。请让每一项以短横线开头。</translation>
    </message>
    <message>
      <source>It is not connected, so its calls are not checked.</source>
      <translation>尚未连接，调用不会经过检查。</translation>
    </message>
    <message>
      <source>It is not connected, so its calls are not checked. Connect it if you use it.</source>
      <translation>尚未连接，因此它的调用不受检查。如果你使用它，请连接。</translation>
    </message>
    <message>
      <source>It is not installed.</source>
      <translation>未安装。</translation>
    </message>
    <message>
      <source>It is not known to remove or replace anything.</source>
      <translation>未发现会删除或覆盖任何内容。</translation>
    </message>
    <message>
      <source>It is not known what this changes, so it may not be possible to undo.</source>
      <translation>不清楚会改动什么，可能无法撤销。</translation>
    </message>
    <message>
      <source>It is not running, or does not answer.</source>
      <translation>未在运行，或没有响应。</translation>
    </message>
    <message>
      <source>It is not text.</source>
      <translation>不是文本文件。</translation>
    </message>
    <message>
      <source>It is out of reach. Bring it back, or put a new file in its place.</source>
      <translation>暂时无法访问。请恢复该文件，或在原处放一个新文件。</translation>
    </message>
    <message>
      <source>It is paused, so no call is stopped.</source>
      <translation>防护已暂停，不会拦下任何调用。</translation>
    </message>
    <message>
      <source>It is too large to compare.</source>
      <translation>文件太大，无法比较。</translation>
    </message>
    <message>
      <source>It is too large to keep a copy of.</source>
      <translation>内容太大，无法留存副本。</translation>
    </message>
    <message>
      <source>It is too late to take it back.</source>
      <translation>已来不及撤回。</translation>
    </message>
    <message>
      <source>It is too late to take that back: the agent has acted on it.</source>
      <translation>来不及撤回了：智能体已按该决定行动。</translation>
    </message>
    <message>
      <source>It is too long to show whole here. To approve it, use the computer.</source>
      <translation>内容太长，这里无法完整显示。要批准，请到电脑上操作。</translation>
    </message>
    <message>
      <source>It is unpaired. Its secret may still be in the keyring, as “{entry}”.</source>
      <translation>已解除配对。密钥可能仍在系统钥匙串中，名为“{entry}”。</translation>
    </message>
    <message>
      <source>It keeps trying. To start afresh, run: {command}</source>
      <translation>会继续重试。要从头开始，请运行：{command}</translation>
    </message>
    <message>
      <source>It leaves resources running that are no longer managed.</source>
      <translation>它会留下仍在运行但不再受管理的资源。</translation>
    </message>
    <message>
      <source>It looks like the output of a build or an install.</source>
      <translation>它看起来是构建或安装的产物。</translation>
    </message>
    <message>
      <source>It may end your other programs and agents.</source>
      <translation>它可能结束你的其他程序和智能体。</translation>
    </message>
    <message>
      <source>It may hold secrets. --secrets shows its diff.</source>
      <translation>可能含有密钥。加上 --secrets 可显示差异。</translation>
    </message>
    <message>
      <source>It may hold someone's work, and not all of it can be copied.</source>
      <translation>其中可能有工作成果，且无法全部留存副本。</translation>
    </message>
    <message>
      <source>It may not be possible to undo. {cause}</source>
      <translation>可能无法撤销。{cause}</translation>
    </message>
    <message>
      <source>It may overwrite nearly every row of a table.</source>
      <translation>它可能覆盖数据表中几乎所有的行。</translation>
    </message>
    <message>
      <source>It merges a pull request.</source>
      <translation>会合并拉取请求。</translation>
    </message>
    <message>
      <source>It moves money.</source>
      <translation>会动用资金。</translation>
    </message>
    <message>
      <source>It needs a person's answer.</source>
      <translation>需要有人回答。</translation>
    </message>
    <message>
      <source>It only reads, or writes inside the project.</source>
      <translation>只读取，或在项目内写入。</translation>
    </message>
    <message>
      <source>It overwrites a disk.</source>
      <translation>会覆盖整块磁盘。</translation>
    </message>
    <message>
      <source>It passes.</source>
      <translation>会放行。</translation>
    </message>
    <message>
      <source>It pauses on the call until you decide.</source>
      <translation>智能体会停在这次调用上，直到你做出决定。</translation>
    </message>
    <message>
      <source>It posts on a repository that is not the project's.</source>
      <translation>它会在不属于本项目的仓库中发帖。</translation>
    </message>
    <message>
      <source>It publishes or deploys.</source>
      <translation>会发布或部署。</translation>
    </message>
    <message>
      <source>It ran at {time}, with exit status {code}.</source>
      <translation>已于 {time} 执行，退出码 {code}。</translation>
    </message>
    <message>
      <source>It ran at {time}.</source>
      <translation>已于 {time} 执行。</translation>
    </message>
    <message>
      <source>It ran at {time}. The agent gives no exit status.</source>
      <translation>已于 {time} 执行。智能体未提供退出码。</translation>
    </message>
    <message>
      <source>It ran without a checkpoint, so Undo covers only the files that it named. {cause}</source>
      <translation>执行时没有检查点，因此只能撤销它明确指定的文件。{cause}</translation>
    </message>
    <message>
      <source>It ran without a checkpoint, so it cannot be undone. {cause}</source>
      <translation>执行时没有检查点，因此无法撤销。{cause}</translation>
    </message>
    <message>
      <source>It reaches outside the project.</source>
      <translation>会触及项目之外的内容。</translation>
    </message>
    <message>
      <source>It removes or replaces content on this computer.</source>
      <translation>会删除或替换这台电脑上的内容。</translation>
    </message>
    <message>
      <source>It removes or replaces something of which no copy for Undo can be kept.</source>
      <translation>将删除或覆盖无法留存撤销副本的内容。</translation>
    </message>
    <message>
      <source>It removes or replaces the only copy of secrets, a database or git history.</source>
      <translation>会删除或替换密钥、数据库或 git 历史的唯一副本。</translation>
    </message>
    <message>
      <source>It removes what is in a temp folder. That is not counted.</source>
      <translation>它会移除临时文件夹中的内容，这些未计入。</translation>
    </message>
    <message>
      <source>It removes what looks like the output of a build or an install. That is not counted.</source>
      <translation>它会删除看起来是构建或安装产物的内容，这些不计入在内。</translation>
    </message>
    <message>
      <source>It rewrites history or throws away work.</source>
      <translation>会改写历史或丢弃改动。</translation>
    </message>
    <message>
      <source>It runs code that cannot be seen beforehand.</source>
      <translation>会运行事先看不到的代码。</translation>
    </message>
    <message>
      <source>It runs headless. See the requests with: {command}</source>
      <translation>正以无界面模式运行。查看请求的命令：{command}</translation>
    </message>
    <message>
      <source>It runs {script}, which is not committed as it stands:</source>
      <translation>它会运行 {script}，该脚本的当前内容尚未提交：</translation>
    </message>
    <message>
      <source>It sends a key or a secrets file out.</source>
      <translation>它会把密钥或机密文件发送出去。</translation>
    </message>
    <message>
      <source>It sends mail or a message.</source>
      <translation>会发送邮件或消息。</translation>
    </message>
    <message>
      <source>It sets or removes a secret on a service.</source>
      <translation>会设置或删除服务上的密钥。</translation>
    </message>
    <message>
      <source>It spends many tokens, and these are peak hours.</source>
      <translation>会消耗大量 token，而现在是高峰时段。</translation>
    </message>
    <message>
      <source>It starts a workflow that publishes or deploys.</source>
      <translation>它会触发发布或部署的工作流。</translation>
    </message>
    <message>
      <source>It stops everything that runs on the computer.</source>
      <translation>它会停止电脑上运行的一切。</translation>
    </message>
    <message>
      <source>It takes your message to the agent.</source>
      <translation>把你的消息带给智能体。</translation>
    </message>
    <message>
      <source>It tells the agent of an Undo.</source>
      <translation>用于把撤销告知智能体。</translation>
    </message>
    <message>
      <source>It tells the agent to go on.</source>
      <translation>通知智能体继续。</translation>
    </message>
    <message>
      <source>It waits for you.</source>
      <translation>会等你决定。</translation>
    </message>
    <message>
      <source>It was last heard from at {time}.</source>
      <translation>最近一次收到消息是在 {time}。</translation>
    </message>
    <message>
      <source>It was still open at {time}.</source>
      <translation>到 {time} 仍未处理。</translation>
    </message>
    <message>
      <source>It was still undecided at {time}, and did not run.</source>
      <translation>到 {time} 仍未处理，没有运行。</translation>
    </message>
    <message>
      <source>It was too late for 1 of them.</source>
      <translation>其中 1 条已来不及撤回。</translation>
    </message>
    <message>
      <source>It was too late for {count} of them.</source>
      <translation>其中 {count} 条已来不及撤回。</translation>
    </message>
    <message>
      <source>It was too slow to answer. The call can be made again.</source>
      <translation>响应太慢。可以再次发起该调用。</translation>
    </message>
    <message>
      <source>It was withdrawn at {time}, and did not run.</source>
      <translation>已于 {time} 撤回，没有运行。</translation>
    </message>
    <message>
      <source>It was written by a newer Inbox Tray. Update the app to open it.</source>
      <translation>该文件由更新版本的 Inbox Tray 写入。请先更新应用再打开。</translation>
    </message>
    <message>
      <source>It will be reached through {proxy}. Preferences can change that.</source>
      <translation>将通过 {proxy} 连接该服务。可在偏好设置中更改。</translation>
    </message>
    <message>
      <source>It will be resumed at {time}.</source>
      <translation>将于 {time} 自动继续。</translation>
    </message>
    <message>
      <source>It would remove the same files as a request that is waiting or was denied.</source>
      <translation>它要删除的文件，与某个等待中或已被拒绝的请求相同。</translation>
    </message>
    <message>
      <source>Its answer could not be read. Check the address and the proxy.</source>
      <translation>无法读懂服务的响应。请检查地址和代理。</translation>
    </message>
    <message>
      <source>Its calls are checked. A newer bridge is ready to be installed.</source>
      <translation>调用已受检查。有新版桥接插件可供安装。</translation>
    </message>
    <message>
      <source>Its certificate is not trusted. Check the proxy and the clock.</source>
      <translation>服务的证书不受信任。请检查代理和系统时间。</translation>
    </message>
    <message>
      <source>Its changes have been merged.</source>
      <translation>它的改动已经合并。</translation>
    </message>
    <message>
      <source>Its connection is out of date, or belongs to another copy of Inbox Tray.</source>
      <translation>连接已过时，或属于另一份 Inbox Tray。</translation>
    </message>
    <message>
      <source>Its content was not kept.</source>
      <translation>其内容未留存。</translation>
    </message>
    <message>
      <source>Its log has the details.</source>
      <translation>详情见日志。</translation>
    </message>
    <message>
      <source>Its own text has [at] too, so it cannot be read exactly. To approve it, use the computer.</source>
      <translation>原文本身也含有 [at]，因此无法准确辨读。如需批准，请到电脑上操作。</translation>
    </message>
    <message>
      <source>Its permission prompts</source>
      <translation>权限提示</translation>
    </message>
    <message>
      <source>Its right-to-left letters may be shown out of order. To approve it, use the computer.</source>
      <translation>其中从右向左书写的文字可能显示错位。要批准，请到电脑上操作。</translation>
    </message>
    <message>
      <source>Its sandbox asks whether a command may reach a host</source>
      <translation>它的沙箱在询问是否允许命令访问某个主机</translation>
    </message>
    <message>
      <source>Its scripts run</source>
      <translation>脚本会运行</translation>
    </message>
    <message>
      <source>Its settings need attention.</source>
      <translation>设置需要处理。</translation>
    </message>
    <message>
      <source>Its target is not there, which proves nothing.</source>
      <translation>目标不存在，但这不能说明没有损失。</translation>
    </message>
    <message>
      <source>Its tool is on the watch list.</source>
      <translation>该工具在监视列表中。</translation>
    </message>
    <message>
      <source>Its tools for asking questions</source>
      <translation>用于提问的工具</translation>
    </message>
    <message>
      <source>Its upgrade failed: {cause}.</source>
      <translation>升级失败：{cause}。</translation>
    </message>
    <message>
      <source>Its version is not known, since “{command}” gives none. Tested: {tested}.</source>
      <translation>无法通过“{command}”获知版本。已测试的版本：{tested}。</translation>
    </message>
    <message>
      <source>Jan</source>
      <translation>1月</translation>
    </message>
    <message>
      <source>Jul</source>
      <translation>7月</translation>
    </message>
    <message>
      <source>Jun</source>
      <translation>6月</translation>
    </message>
    <message>
      <source>Keep at most</source>
      <translation>最多保留</translation>
    </message>
    <message>
      <source>Keep both</source>
      <translation>两者都保留</translation>
    </message>
    <message>
      <source>Keep editing</source>
      <translation>继续编辑</translation>
    </message>
    <message>
      <source>Keep it away from your agents</source>
      <translation>别让智能体拿到令牌</translation>
    </message>
    <message>
      <source>Keep the computer awake</source>
      <translation>防止电脑休眠</translation>
    </message>
    <message>
      <source>Kind of day</source>
      <translation>日期类型</translation>
    </message>
    <message>
      <source>Kind of day for {day}</source>
      <translation>{day} 的日期类型</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Last active: {time}</source>
      <translation>最近活动：{time}</translation>
    </message>
    <message>
      <source>Last message</source>
      <translation>最新消息</translation>
    </message>
    <message>
      <source>Leave a folder out</source>
      <translation>排除文件夹</translation>
    </message>
    <message>
      <source>Leave the id and the secret empty to make a new app, or give those of an existing one.</source>
      <translation>App ID 和 App Secret 留空即可新建应用；也可以填写已有应用的这两项。</translation>
    </message>
    <message>
      <source>Leave this agent alone</source>
      <translation>不再检查此智能体</translation>
    </message>
    <message>
      <source>Leaves the sandbox</source>
      <translation>离开沙箱</translation>
    </message>
    <message>
      <source>Leaves the sandbox: {mode}</source>
      <translation>离开沙箱：{mode}</translation>
    </message>
    <message>
      <source>Left alone: {name}</source>
      <translation>保持原样：{name}</translation>
    </message>
    <message>
      <source>Left for you to do:</source>
      <translation>还需要你做的：</translation>
    </message>
    <message>
      <source>Left out, with all of {folder}.</source>
      <translation>已随 {folder} 一并排除。</translation>
    </message>
    <message>
      <source>Left out. Only what a call names is copied.</source>
      <translation>已排除。只为调用明确指定的文件留存副本。</translation>
    </message>
    <message>
      <source>Let agents run unguarded until the next start</source>
      <translation>在下次启动前，让智能体不经检查地运行</translation>
    </message>
    <message>
      <source>Let it pass</source>
      <translation>放行</translation>
    </message>
    <message>
      <source>Let it through</source>
      <translation>放行</translation>
    </message>
    <message>
      <source>Let through what can be undone</source>
      <translation>放行可撤销的调用</translation>
    </message>
    <message>
      <source>Line {line} is not valid YAML ({cause}). Correct it and try again.</source>
      <translation>第 {line} 行不是有效的 YAML（{cause}）。请改正后重试。</translation>
    </message>
    <message>
      <source>List of calls</source>
      <translation>调用列表</translation>
    </message>
    <message>
      <source>List of requests</source>
      <translation>请求列表</translation>
    </message>
    <message>
      <source>List of sessions</source>
      <translation>会话列表</translation>
    </message>
    <message>
      <source>Local builds, tests and commits</source>
      <translation>本地构建、测试与提交</translation>
    </message>
    <message>
      <source>Local content</source>
      <translation>本机内容</translation>
    </message>
    <message>
      <source>Local version control</source>
      <translation>本地版本控制</translation>
    </message>
    <message>
      <source>Looking for agents…</source>
      <translation>正在查找智能体…</translation>
    </message>
    <message>
      <source>Looks at things and changes nothing.</source>
      <translation>只查看，不做任何更改。</translation>
    </message>
    <message>
      <source>Looks destructive</source>
      <translation>疑似破坏性操作</translation>
    </message>
    <message>
      <source>Looks something up</source>
      <translation>查询信息</translation>
    </message>
    <message>
      <source>Made 1 change</source>
      <translation>做了 1 处改动</translation>
    </message>
    <message>
      <source>Made {count} changes</source>
      <translation>做了 {count} 处改动</translation>
    </message>
    <message>
      <source>Make a bot</source>
      <translation>创建机器人</translation>
    </message>
    <message>
      <source>Make a rule</source>
      <translation>创建规则</translation>
    </message>
    <message>
      <source>Make a rule…</source>
      <translation>创建规则…</translation>
    </message>
    <message>
      <source>Make a token</source>
      <translation>生成令牌</translation>
    </message>
    <message>
      <source>Make an app with one scan</source>
      <translation>扫码一键创建应用</translation>
    </message>
    <message>
      <source>Mar</source>
      <translation>3月</translation>
    </message>
    <message>
      <source>Matches pattern</source>
      <translation>匹配正则</translation>
    </message>
    <message>
      <source>May</source>
      <translation>5月</translation>
    </message>
    <message>
      <source>May be another call's</source>
      <translation>可能出自其他调用</translation>
    </message>
    <message>
      <source>May be permanent</source>
      <translation>可能不可逆</translation>
    </message>
    <message>
      <source>Mend the file, or delete it to start afresh. The last good settings hold meanwhile.</source>
      <translation>请修正该文件，或将其删除以恢复默认设置。在此期间沿用上一份有效的设置。</translation>
    </message>
    <message>
      <source>Merge: a rule with the same id is replaced</source>
      <translation>合并：替换 ID 相同的规则</translation>
    </message>
    <message>
      <source>Merges a pull request</source>
      <translation>合并拉取请求</translation>
    </message>
    <message>
      <source>Merges a pull request into a branch that other people build on.</source>
      <translation>把拉取请求合并到其他人依赖的分支。</translation>
    </message>
    <message>
      <source>Merges pull request {name}</source>
      <translation>合并拉取请求 {name}</translation>
    </message>
    <message>
      <source>Merging pull requests</source>
      <translation>合并拉取请求</translation>
    </message>
    <message>
      <source>Message to this session</source>
      <translation>给此会话发消息</translation>
    </message>
    <message>
      <source>Middle-click to approve.</source>
      <translation>中键点击即批准。</translation>
    </message>
    <message>
      <source>Middle-click to review and decide.</source>
      <translation>中键点击查看并处理。</translation>
    </message>
    <message>
      <source>Missing: {name}</source>
      <translation>无法恢复：{name}</translation>
    </message>
    <message>
      <source>Mon</source>
      <translation>周一</translation>
    </message>
    <message>
      <source>More settings</source>
      <translation>更多设置</translation>
    </message>
    <message>
      <source>Move down</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Move up</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>Moves money</source>
      <translation>动用资金</translation>
    </message>
    <message>
      <source>Moving money</source>
      <translation>动用资金</translation>
    </message>
    <message>
      <source>Name either an entry or a session.</source>
      <translation>请指定一条记录或一个会话，二者选一。</translation>
    </message>
    <message>
      <source>Namespace</source>
      <translation>命名空间</translation>
    </message>
    <message>
      <source>Needs you</source>
      <translation>需要你处理</translation>
    </message>
    <message>
      <source>New file</source>
      <translation>新文件</translation>
    </message>
    <message>
      <source>New rule</source>
      <translation>新建规则</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next change: {time}</source>
      <translation>下次切换：{time}</translation>
    </message>
    <message>
      <source>Next part</source>
      <translation>下一部分</translation>
    </message>
    <message>
      <source>No agent is connected.</source>
      <translation>尚未连接任何智能体。</translation>
    </message>
    <message>
      <source>No agent was found on this computer.</source>
      <translation>这台电脑上没有找到智能体。</translation>
    </message>
    <message>
      <source>No answer was sent for #{id}: the agent may now ask in its own window. To answer from here, use --note.</source>
      <translation>#{id} 没有附带回答：智能体现在可以在自己的窗口里提问。要在这里回答，请使用 --note。</translation>
    </message>
    <message>
      <source>No app was made: {cause}. Pair with an existing app instead.</source>
      <translation>未能创建应用：{cause}。请改用已有应用配对。</translation>
    </message>
    <message>
      <source>No calendar covers these days. Update Inbox Tray, or set the workdays below.</source>
      <translation>没有日历涵盖这些日期。请更新 Inbox Tray，或在下方指定工作日。</translation>
    </message>
    <message>
      <source>No calendar covers this year</source>
      <translation>没有涵盖这一年的日历</translation>
    </message>
    <message>
      <source>No call has been recorded yet.</source>
      <translation>还没有调用记录。</translation>
    </message>
    <message>
      <source>No call has failed.</source>
      <translation>没有失败的调用。</translation>
    </message>
    <message>
      <source>No call was queued or refused.</source>
      <translation>没有被排队或拒绝的调用。</translation>
    </message>
    <message>
      <source>No change by this session is on record.</source>
      <translation>没有该会话的改动记录。</translation>
    </message>
    <message>
      <source>No change to a file or branch has been seen.</source>
      <translation>未发现文件或分支有改动。</translation>
    </message>
    <message>
      <source>No changes are on record.</source>
      <translation>没有改动记录。</translation>
    </message>
    <message>
      <source>No checkpoint can be taken of {path}, so only what a call names can be undone there. {cause}</source>
      <translation>无法为 {path} 建立检查点，因此在那里只能撤销调用明确指定的文件。{cause}</translation>
    </message>
    <message>
      <source>No checkpoints are taken of the projects in it. What a call names is still copied.</source>
      <translation>不为其中的项目建立检查点。调用明确指定的文件仍会留存副本。</translation>
    </message>
    <message>
      <source>No commit would be lost: other branches or tags have them all.</source>
      <translation>不会丢失提交：全都包含在其他分支或标签中。</translation>
    </message>
    <message>
      <source>No copy for Undo could be kept. {cause}</source>
      <translation>未能留存撤销副本。{cause}</translation>
    </message>
    <message>
      <source>No diff is shown for 1 of the files.</source>
      <translation>其中 1 个文件未显示差异。</translation>
    </message>
    <message>
      <source>No diff is shown for {count} of the files.</source>
      <translation>其中 {count} 个文件未显示差异。</translation>
    </message>
    <message>
      <source>No file matches.</source>
      <translation>没有匹配的文件。</translation>
    </message>
    <message>
      <source>No file or branch went back</source>
      <translation>没有恢复任何文件或分支</translation>
    </message>
    <message>
      <source>No known target</source>
      <translation>目标未知</translation>
    </message>
    <message>
      <source>No more requests are waiting here.</source>
      <translation>这里没有更多待处理的请求了。</translation>
    </message>
    <message>
      <source>No notification service runs, so new requests show only in the tray and the window.</source>
      <translation>没有通知服务在运行，因此新请求只会显示在托盘和窗口中。</translation>
    </message>
    <message>
      <source>No problem was found, but not every agent has made a call yet.</source>
      <translation>未发现问题，但还有智能体尚未发起过调用。</translation>
    </message>
    <message>
      <source>No program opened {path}. Open it in a text editor.</source>
      <translation>没有程序能打开 {path}。请用文本编辑器打开。</translation>
    </message>
    <message>
      <source>No project</source>
      <translation>无项目</translation>
    </message>
    <message>
      <source>No request matches the search.</source>
      <translation>没有符合搜索条件的请求。</translation>
    </message>
    <message>
      <source>No rule</source>
      <translation>无规则</translation>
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
      <source>No rule fits the search.</source>
      <translation>没有符合搜索条件的规则。</translation>
    </message>
    <message>
      <source>No rule matches</source>
      <translation>没有匹配的规则</translation>
    </message>
    <message>
      <source>No rule stopped it.</source>
      <translation>没有规则拦截。</translation>
    </message>
    <message>
      <source>No rule stops any call.</source>
      <translation>没有任何规则会拦下调用。</translation>
    </message>
    <message>
      <source>No rule stops it.</source>
      <translation>没有规则拦截。</translation>
    </message>
    <message>
      <source>No session has been heard from.</source>
      <translation>还没有收到任何会话的消息。</translation>
    </message>
    <message>
      <source>No session is known yet</source>
      <translation>还没有已知的会话</translation>
    </message>
    <message>
      <source>No session matches the search.</source>
      <translation>没有符合搜索条件的会话。</translation>
    </message>
    <message>
      <source>No session yet. One appears here once a connected agent starts to work.</source>
      <translation>还没有会话。已连接的智能体开始工作后，会话会显示在这里。</translation>
    </message>
    <message>
      <source>No window can be opened, so Inbox Tray runs headless: {cause}</source>
      <translation>无法打开窗口，Inbox Tray 将以无界面模式运行：{cause}</translation>
    </message>
    <message>
      <source>None here. 1 request waits under All projects.</source>
      <translation>这里没有。“全部项目”下有 1 个请求在等待。</translation>
    </message>
    <message>
      <source>None here. {count} requests wait under All projects.</source>
      <translation>这里没有。“全部项目”下有 {count} 个请求在等待。</translation>
    </message>
    <message>
      <source>None of these is in the step's text, ignoring case.</source>
      <translation>步骤文本不包含其中任何一项，不区分大小写。</translation>
    </message>
    <message>
      <source>None yet. Type them with commas between.</source>
      <translation>还没有。请输入，用逗号分隔。</translation>
    </message>
    <message>
      <source>Not all that this call changes was known beforehand, so some of it may not come back.</source>
      <translation>事先无法确定这次调用的全部改动，因此有些内容可能无法恢复。</translation>
    </message>
    <message>
      <source>Not all undone</source>
      <translation>未能全部撤销</translation>
    </message>
    <message>
      <source>Not covered: {paths}</source>
      <translation>未包含：{paths}</translation>
    </message>
    <message>
      <source>Not everything went back</source>
      <translation>部分内容未恢复</translation>
    </message>
    <message>
      <source>Not everything went back.</source>
      <translation>部分内容未恢复。</translation>
    </message>
    <message>
      <source>Not heard from</source>
      <translation>暂无消息</translation>
    </message>
    <message>
      <source>Not in this approval</source>
      <translation>不在本次批准之列</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>Not paired.</source>
      <translation>未配对。</translation>
    </message>
    <message>
      <source>Not ready to save</source>
      <translation>尚不能保存</translation>
    </message>
    <message>
      <source>Not run</source>
      <translation>未执行</translation>
    </message>
    <message>
      <source>Not saved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>Not saved. {cause}</source>
      <translation>未保存。{cause}</translation>
    </message>
    <message>
      <source>Note for the agent (optional)</source>
      <translation>给智能体的备注（可选）</translation>
    </message>
    <message>
      <source>Note from the user: {note}</source>
      <translation>用户备注：{note}</translation>
    </message>
    <message>
      <source>Noted for #{id}. It goes to the agent when you press a button on the card.</source>
      <translation>已记为 #{id} 的备注。点按卡片上的按钮时，会一并发给智能体。</translation>
    </message>
    <message>
      <source>Nothing</source>
      <translation>没有损失</translation>
    </message>
    <message>
      <source>Nothing has been decided yet.</source>
      <translation>还没有处理过的请求。</translation>
    </message>
    <message>
      <source>Nothing in the record matches.</source>
      <translation>没有匹配的记录。</translation>
    </message>
    <message>
      <source>Nothing is held. At peak, approvals wait here for the cheaper hours.</source>
      <translation>没有暂缓的请求。高峰时，批准会在这里等待低谷时段。</translation>
    </message>
    <message>
      <source>Nothing is lost by it.</source>
      <translation>不会造成任何损失。</translation>
    </message>
    <message>
      <source>Nothing is lost: a build or an install makes it again.</source>
      <translation>没有损失：重新构建或安装即可恢复。</translation>
    </message>
    <message>
      <source>Nothing is lost: git has all of it.</source>
      <translation>没有损失：内容都在 git 里。</translation>
    </message>
    <message>
      <source>Nothing is lost: it is in a temp folder.</source>
      <translation>没有损失：目标在临时文件夹中。</translation>
    </message>
    <message>
      <source>Nothing is lost: it only adds files.</source>
      <translation>没有损失：只是新增文件。</translation>
    </message>
    <message>
      <source>Nothing is lost: there is no work for it to drop.</source>
      <translation>没有损失：没有可丢弃的改动。</translation>
    </message>
    <message>
      <source>Nothing is lost: this session made it.</source>
      <translation>没有损失：目标是本次会话创建的。</translation>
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
      <source>Nothing lost</source>
      <translation>无损失</translation>
    </message>
    <message>
      <source>Nothing lost first</source>
      <translation>无损失的优先</translation>
    </message>
    <message>
      <source>Nothing needed changing.</source>
      <translation>无需任何更改。</translation>
    </message>
    <message>
      <source>Nothing was changed, because what Undo would replace could not be copied. {cause}</source>
      <translation>撤销会覆盖的内容无法留存副本，因此未做任何更改。{cause}</translation>
    </message>
    <message>
      <source>Nothing was changed. {state}</source>
      <translation>未做任何更改。{state}</translation>
    </message>
    <message>
      <source>Nothing was paired, because no test press came in ten minutes.</source>
      <translation>十分钟内没有收到测试点按，未完成配对。</translation>
    </message>
    <message>
      <source>Nothing was taken from {plugin}. Correct this and connect again: {cause}</source>
      <translation>没有从 {plugin} 迁移任何内容。请改正以下问题后重新连接：{cause}</translation>
    </message>
    <message>
      <source>Notifications</source>
      <translation>通知</translation>
    </message>
    <message>
      <source>Notify me of new requests</source>
      <translation>有新请求时通知我</translation>
    </message>
    <message>
      <source>Nov</source>
      <translation>11月</translation>
    </message>
    <message>
      <source>OPENCODE_CONFIG_DIR is set, so OpenCode 2 does not load the bridge. Unset it, or make {link} a link to {bridge}.</source>
      <translation>已设置 OPENCODE_CONFIG_DIR，因此 OpenCode 2 不会加载桥接插件。请取消该变量，或将 {link} 设为指向 {bridge} 的链接。</translation>
    </message>
    <message>
      <source>OPENCODE_PURE is set, so OpenCode loads no plugins. Unset it.</source>
      <translation>已设置 OPENCODE_PURE，OpenCode 不会加载任何插件。请取消该设置。</translation>
    </message>
    <message>
      <source>Oct</source>
      <translation>10月</translation>
    </message>
    <message>
      <source>Off-peak</source>
      <translation>低谷时段</translation>
    </message>
    <message>
      <source>Off-peak until {time}</source>
      <translation>低谷时段，至 {time}</translation>
    </message>
    <message>
      <source>Old versions of large files go first.</source>
      <translation>空间不足时，先清理大文件的旧版本。</translation>
    </message>
    <message>
      <source>Older calls can no longer be undone.</source>
      <translation>更早的调用将无法撤销。</translation>
    </message>
    <message>
      <source>Older entries are removed.</source>
      <translation>更早的记录会被删除。</translation>
    </message>
    <message>
      <source>On a match</source>
      <translation>匹配时</translation>
    </message>
    <message>
      <source>Once your edit is saved: {verdict}</source>
      <translation>保存修改后：{verdict}</translation>
    </message>
    <message>
      <source>One call of that tool in that session, even one you have not seen.</source>
      <translation>该会话中对该工具的一次调用，即使你没有看过。</translation>
    </message>
    <message>
      <source>One is set. If it is lost or has leaked, renew it.</source>
      <translation>已设置。如果丢失或泄露，请更换。</translation>
    </message>
    <message>
      <source>One of your rules now forbids this call, so an approval would not let it run.</source>
      <translation>你的一条规则现在禁止此调用，即使批准也不会运行。</translation>
    </message>
    <message>
      <source>One run of the very call that you saw.</source>
      <translation>只运行一次你看到的那个调用。</translation>
    </message>
    <message>
      <source>Only a reply in plain text is read here.</source>
      <translation>这里只读取纯文本回复。</translation>
    </message>
    <message>
      <source>Only copy</source>
      <translation>唯一副本</translation>
    </message>
    <message>
      <source>Only its permissions changed.</source>
      <translation>只有权限发生了变化。</translation>
    </message>
    <message>
      <source>Only reads</source>
      <translation>只读取</translation>
    </message>
    <message>
      <source>Only the most dangerous steps wait for you.</source>
      <translation>只有最危险的步骤会等你决定。</translation>
    </message>
    <message>
      <source>Only the paired person can decide.</source>
      <translation>只有已配对的人才能做决定。</translation>
    </message>
    <message>
      <source>Only these</source>
      <translation>只看这些</translation>
    </message>
    <message>
      <source>Only this exact call</source>
      <translation>仅限完全相同的调用</translation>
    </message>
    <message>
      <source>Only when it shows the whole call. Otherwise the inbox opens.</source>
      <translation>仅当通知显示了完整调用时。否则会打开收件箱。</translation>
    </message>
    <message>
      <source>Open Inbox Tray to decide.</source>
      <translation>请打开 Inbox Tray 做决定。</translation>
    </message>
    <message>
      <source>Open the file</source>
      <translation>打开文件</translation>
    </message>
    <message>
      <source>Open the inbox</source>
      <translation>打开收件箱</translation>
    </message>
    <message>
      <source>OpenCode could not wake the session ({cause}). Open it and tell it to try again.</source>
      <translation>OpenCode 无法唤醒该会话（{cause}）。请打开会话，让智能体重试。</translation>
    </message>
    <message>
      <source>OpenCode did not take the notice. Open the session and tell it to try again.</source>
      <translation>OpenCode 没有接收通知。请打开会话，让智能体重试。</translation>
    </message>
    <message>
      <source>Opens a shell</source>
      <translation>打开 shell</translation>
    </message>
    <message>
      <source>Opens a shell that the agent can type into later without asking.</source>
      <translation>打开一个 shell，智能体之后可以不经询问向其中输入命令。</translation>
    </message>
    <message>
      <source>Or answer in your own words</source>
      <translation>或者用你自己的话回答</translation>
    </message>
    <message>
      <source>Outcome</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Overwrites history on the remote, which can lose other people's commits.</source>
      <translation>覆盖远程的历史，可能丢失他人的提交。</translation>
    </message>
    <message>
      <source>Overwrites most rows</source>
      <translation>覆盖大多数行</translation>
    </message>
    <message>
      <source>Package</source>
      <translation>软件包</translation>
    </message>
    <message>
      <source>Paired</source>
      <translation>已配对</translation>
    </message>
    <message>
      <source>Paired and connected.</source>
      <translation>已配对，连接正常。</translation>
    </message>
    <message>
      <source>Paired. Requests will come here while Away is on, or once they have waited a while.</source>
      <translation>已配对。开启离开模式时，或请求等待一段时间后，会发到这里。</translation>
    </message>
    <message>
      <source>Pair…</source>
      <translation>配对…</translation>
    </message>
    <message>
      <source>Part of this is only known when it runs, so it cannot be fully checked.</source>
      <translation>部分内容要到运行时才能确定，因此无法完整检查。</translation>
    </message>
    <message>
      <source>Part {number}, up to {share}%</source>
      <translation>第 {number} 部分（至 {share}%）</translation>
    </message>
    <message>
      <source>Partial Undo</source>
      <translation>可部分撤销</translation>
    </message>
    <message>
      <source>Passed</source>
      <translation>已放行</translation>
    </message>
    <message>
      <source>Past calls</source>
      <translation>历史调用</translation>
    </message>
    <message>
      <source>Past calls ({count} affected)</source>
      <translation>历史调用（{count} 次受影响）</translation>
    </message>
    <message>
      <source>Paste rules below, or take them from a file.</source>
      <translation>在下方粘贴规则，或从文件读取。</translation>
    </message>
    <message>
      <source>Pause protection</source>
      <translation>暂停防护</translation>
    </message>
    <message>
      <source>Paused on this</source>
      <translation>智能体正在等待</translation>
    </message>
    <message>
      <source>Paused until {time}: nothing is stopped</source>
      <translation>防护暂停至 {time}：不拦截任何调用</translation>
    </message>
    <message>
      <source>Paused: nothing is stopped</source>
      <translation>防护已暂停：不拦截任何调用</translation>
    </message>
    <message>
      <source>Pays, refunds, trades or changes what someone is charged.</source>
      <translation>付款、退款、交易，或更改向他人收取的费用。</translation>
    </message>
    <message>
      <source>Peak</source>
      <translation>高峰</translation>
    </message>
    <message>
      <source>Peak hours</source>
      <translation>高峰时段</translation>
    </message>
    <message>
      <source>Peak hours of the week</source>
      <translation>一周的高峰时段</translation>
    </message>
    <message>
      <source>Peak hours on a workday</source>
      <translation>工作日的高峰时段</translation>
    </message>
    <message>
      <source>Peak until {time}</source>
      <translation>高峰时段，至 {time}</translation>
    </message>
    <message>
      <source>Permanent</source>
      <translation>不可逆</translation>
    </message>
    <message>
      <source>Permanent first</source>
      <translation>不可逆的优先</translation>
    </message>
    <message>
      <source>Phone</source>
      <translation>手机</translation>
    </message>
    <message>
      <source>Port</source>
      <translation>端口</translation>
    </message>
    <message>
      <source>Posting on other repositories</source>
      <translation>在其他仓库发帖</translation>
    </message>
    <message>
      <source>Posts on a repository that is none of the project's remotes.</source>
      <translation>在不属于本项目远程仓库的仓库中发帖。</translation>
    </message>
    <message>
      <source>Posts on another repository</source>
      <translation>在其他仓库发帖</translation>
    </message>
    <message>
      <source>Preferences</source>
      <translation>偏好设置</translation>
    </message>
    <message>
      <source>Preferences…</source>
      <translation>偏好设置…</translation>
    </message>
    <message>
      <source>Press the button to finish pairing. Only you will be able to decide.</source>
      <translation>点按下方按钮完成配对。之后只有你能做决定。</translation>
    </message>
    <message>
      <source>Previous</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Previous part</source>
      <translation>上一部分</translation>
    </message>
    <message>
      <source>Project</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Project is</source>
      <translation>项目</translation>
    </message>
    <message>
      <source>Projects and sessions</source>
      <translation>项目与会话</translation>
    </message>
    <message>
      <source>Protection</source>
      <translation>防护</translation>
    </message>
    <message>
      <source>Protection is on.</source>
      <translation>防护已开启。</translation>
    </message>
    <message>
      <source>Protection is paused</source>
      <translation>防护已暂停</translation>
    </message>
    <message>
      <source>Protection is paused until {time}.</source>
      <translation>防护已暂停至 {time}。</translation>
    </message>
    <message>
      <source>Protection is paused. Resume it with: inbox-tray resume</source>
      <translation>防护已暂停。要恢复，请运行：inbox-tray resume</translation>
    </message>
    <message>
      <source>Proxy</source>
      <translation>代理</translation>
    </message>
    <message>
      <source>Publishes a release</source>
      <translation>发布版本</translation>
    </message>
    <message>
      <source>Publishes {name}</source>
      <translation>发布 {name}</translation>
    </message>
    <message>
      <source>Publishing and deploying</source>
      <translation>发布与部署</translation>
    </message>
    <message>
      <source>Pushes that publish or deploy</source>
      <translation>会触发发布或部署的推送</translation>
    </message>
    <message>
      <source>Pushes to {target}</source>
      <translation>推送到 {target}</translation>
    </message>
    <message>
      <source>Put that right. If the message stays, quit Inbox Tray and start it again.</source>
      <translation>请先解决此问题。如果这条消息仍在，请退出 Inbox Tray 后重新启动。</translation>
    </message>
    <message>
      <source>QR code</source>
      <translation>二维码</translation>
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
      <source>Questions are answered one at a time.</source>
      <translation>问题需要逐个回答。</translation>
    </message>
    <message>
      <source>Queue from risk 1</source>
      <translation>风险 1 起排队</translation>
    </message>
    <message>
      <source>Queue from risk 2</source>
      <translation>风险 2 起排队</translation>
    </message>
    <message>
      <source>Queue from risk 3</source>
      <translation>风险 3 起排队</translation>
    </message>
    <message>
      <source>Queue it for me to decide</source>
      <translation>加入队列，由我决定</translation>
    </message>
    <message>
      <source>Queue them all</source>
      <translation>全部排队</translation>
    </message>
    <message>
      <source>Queued</source>
      <translation>已排队</translation>
    </message>
    <message>
      <source>Queued as #{id}.</source>
      <translation>已排队，编号 #{id}。</translation>
    </message>
    <message>
      <source>Queues</source>
      <translation>排队</translation>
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
      <source>Qwen Code is set to hold or refuse messages from other programs. Send the session any message, and the notice arrives then.</source>
      <translation>Qwen Code 已设为暂扣或拒收其他程序发来的消息。给该会话发任意一条消息，通知消息即会送达。</translation>
    </message>
    <message>
      <source>Ran</source>
      <translation>已执行</translation>
    </message>
    <message>
      <source>Reading, and writing inside the project</source>
      <translation>读取，以及在项目内写入</translation>
    </message>
    <message>
      <source>Reading, builds, tests, the project's own code, and local changes that can be undone.</source>
      <translation>读取、构建、测试、项目自己的代码，以及可撤销的本地更改。</translation>
    </message>
    <message>
      <source>Reads from a service, a database or the system.</source>
      <translation>从服务、数据库或系统读取信息。</translation>
    </message>
    <message>
      <source>Reason to give</source>
      <translation>理由</translation>
    </message>
    <message>
      <source>Reconnect</source>
      <translation>重新连接</translation>
    </message>
    <message>
      <source>Record the agents' calls</source>
      <translation>记录智能体的调用</translation>
    </message>
    <message>
      <source>Records or moves between changes in the local repository.</source>
      <translation>在本地仓库中记录改动或切换版本。</translation>
    </message>
    <message>
      <source>Recursive and bulk deletes</source>
      <translation>递归与批量删除</translation>
    </message>
    <message>
      <source>Refuse it</source>
      <translation>直接拒绝</translation>
    </message>
    <message>
      <source>Refused</source>
      <translation>已拒绝</translation>
    </message>
    <message>
      <source>Refuses</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>Region</source>
      <translation>区域</translation>
    </message>
    <message>
      <source>Registry</source>
      <translation>软件源</translation>
    </message>
    <message>
      <source>Remove all checkpoints and copies? Nothing that has run so far can then be undone.</source>
      <translation>要删除所有检查点和副本吗？此前执行过的调用都将无法撤销。</translation>
    </message>
    <message>
      <source>Remove all history</source>
      <translation>删除全部历史</translation>
    </message>
    <message>
      <source>Remove the condition “{title}”</source>
      <translation>移除条件“{title}”</translation>
    </message>
    <message>
      <source>Remove {day}</source>
      <translation>移除 {day}</translation>
    </message>
    <message>
      <source>Removed</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Removed the bridge from {path}.</source>
      <translation>已从 {path} 移除桥接插件。</translation>
    </message>
    <message>
      <source>Removed the hooks from {path}.</source>
      <translation>已从 {path} 移除钩子。</translation>
    </message>
    <message>
      <source>Removes only what a build or an install makes again</source>
      <translation>只删除可重新构建或安装的内容</translation>
    </message>
    <message>
      <source>Removes resources from the infrastructure's state. They keep running, and are no longer managed.</source>
      <translation>从基础设施的状态中移除资源。它们会继续运行，但不再受管理。</translation>
    </message>
    <message>
      <source>Removes what looks like the output of a build or an install</source>
      <translation>删除看起来是构建或安装产物的内容</translation>
    </message>
    <message>
      <source>Removing resources from the state</source>
      <translation>从状态中移除资源</translation>
    </message>
    <message>
      <source>Renew…</source>
      <translation>更换…</translation>
    </message>
    <message>
      <source>Replace all my rules, the factory rules too</source>
      <translation>替换我的全部规则，包括内置规则</translation>
    </message>
    <message>
      <source>Replace it</source>
      <translation>更换</translation>
    </message>
    <message>
      <source>Replace the others' changes too</source>
      <translation>连同别人的改动一起覆盖</translation>
    </message>
    <message>
      <source>Replace the token?</source>
      <translation>要更换令牌吗？</translation>
    </message>
    <message>
      <source>Replaces 1 file</source>
      <translation>覆盖 1 个文件</translation>
    </message>
    <message>
      <source>Replaces the only copy of {name}</source>
      <translation>覆盖仅此一份的 {name}</translation>
    </message>
    <message>
      <source>Replaces {count} files</source>
      <translation>覆盖 {count} 个文件</translation>
    </message>
    <message>
      <source>Reply to this card to send all {count} sessions a message.</source>
      <translation>回复这张卡片，即可给全部 {count} 个会话发消息。</translation>
    </message>
    <message>
      <source>Reply to this card to send the session a message.</source>
      <translation>回复这张卡片，即可给该会话发消息。</translation>
    </message>
    <message>
      <source>Reply to this card with the numbers of your choices, or in your own words.</source>
      <translation>回复这张卡片：写下所选项的编号，或用自己的话回答。</translation>
    </message>
    <message>
      <source>Reply to this card with your answer.</source>
      <translation>回复这张卡片即可作答。</translation>
    </message>
    <message>
      <source>Repository</source>
      <translation>仓库</translation>
    </message>
    <message>
      <source>Request</source>
      <translation>请求</translation>
    </message>
    <message>
      <source>Request #{id} has a value that this version does not know. {cause}</source>
      <translation>请求 #{id} 含有此版本无法识别的值。{cause}</translation>
    </message>
    <message>
      <source>Request #{id} has no failed notice.</source>
      <translation>请求 #{id} 没有送达失败的通知消息。</translation>
    </message>
    <message>
      <source>Request #{id} has no unused approval to revoke.</source>
      <translation>请求 #{id} 没有可收回的未使用批准。</translation>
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
      <source>Restart DeepSeek Harness if it is running.</source>
      <translation>如果 DeepSeek Harness 正在运行，请重启。</translation>
    </message>
    <message>
      <source>Restart any {agent} session that is open.</source>
      <translation>请重启所有已打开的 {agent} 会话。</translation>
    </message>
    <message>
      <source>Restarting and shutting down</source>
      <translation>重启和关机</translation>
    </message>
    <message>
      <source>Restarts or shuts down</source>
      <translation>重启或关机</translation>
    </message>
    <message>
      <source>Restarts, shuts down or suspends the computer, or logs you out.</source>
      <translation>重启、关闭或挂起电脑，或将你注销。</translation>
    </message>
    <message>
      <source>Restore factory rules</source>
      <translation>恢复内置规则</translation>
    </message>
    <message>
      <source>Restoring…</source>
      <translation>正在恢复…</translation>
    </message>
    <message>
      <source>Resume it from the tray menu, or set "enabled" to true in config.json.</source>
      <translation>请在托盘菜单中恢复，或在 config.json 中将 "enabled" 设为 true。</translation>
    </message>
    <message>
      <source>Resume protection</source>
      <translation>恢复防护</translation>
    </message>
    <message>
      <source>Resume stopped sessions</source>
      <translation>自动恢复已停止的会话</translation>
    </message>
    <message>
      <source>Retry delivery</source>
      <translation>重新发送</translation>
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
      <source>Revoke</source>
      <translation>收回批准</translation>
    </message>
    <message>
      <source>Rewrites history</source>
      <translation>改写历史</translation>
    </message>
    <message>
      <source>Rewrites the repository's history, or removes the means to recover it.</source>
      <translation>改写仓库的历史，或移除恢复历史的途径。</translation>
    </message>
    <message>
      <source>Risk is at least</source>
      <translation>风险不低于</translation>
    </message>
    <message>
      <source>Risk {risk}</source>
      <translation>风险 {risk}</translation>
    </message>
    <message>
      <source>Risky calls wait for your decision. Off is the same as Pause protection.</source>
      <translation>高风险调用会等你决定。关闭此项等同于暂停防护。</translation>
    </message>
    <message>
      <source>Roll back</source>
      <translation>回滚</translation>
    </message>
    <message>
      <source>Roll back anyway</source>
      <translation>仍要回滚</translation>
    </message>
    <message>
      <source>Roll back to here…</source>
      <translation>回滚到此处…</translation>
    </message>
    <message>
      <source>Roll back what the session changed on this computer, from this call on?</source>
      <translation>要回滚该会话自这次调用起在本机所做的改动吗？</translation>
    </message>
    <message>
      <source>Roll back…</source>
      <translation>回滚…</translation>
    </message>
    <message>
      <source>Rolled back</source>
      <translation>已回滚</translation>
    </message>
    <message>
      <source>Rolled back to before: {call}</source>
      <translation>回滚到此调用之前：{call}</translation>
    </message>
    <message>
      <source>Room in use</source>
      <translation>已用空间</translation>
    </message>
    <message>
      <source>Routine prompts are approved. The rest are queued or announced.</source>
      <translation>常规提示会自动批准，其余的会排队或通知你。</translation>
    </message>
    <message>
      <source>Routine work</source>
      <translation>常规工作</translation>
    </message>
    <message>
      <source>Routine work in the project</source>
      <translation>项目内的常规工作</translation>
    </message>
    <message>
      <source>Rule files</source>
      <translation>规则文件</translation>
    </message>
    <message>
      <source>Rule moved.</source>
      <translation>已移动规则。</translation>
    </message>
    <message>
      <source>Rule name</source>
      <translation>规则名称</translation>
    </message>
    <message>
      <source>Rule {rule}: {cause}</source>
      <translation>规则 {rule}：{cause}</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>Rules to add: {added}. To change: {changed}. To remove: {removed}.</source>
      <translation>将新增 {added} 条规则，修改 {changed} 条，移除 {removed} 条。</translation>
    </message>
    <message>
      <source>Rules to import</source>
      <translation>要导入的规则</translation>
    </message>
    <message>
      <source>Rules, in the order they are tried</source>
      <translation>规则，按匹配顺序排列</translation>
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
      <source>Runs a download</source>
      <translation>运行下载的代码</translation>
    </message>
    <message>
      <source>Runs a harmless script</source>
      <translation>运行无害脚本</translation>
    </message>
    <message>
      <source>Runs a known tool on the project's files or its local repository.</source>
      <translation>对项目文件或本地仓库运行已知工具。</translation>
    </message>
    <message>
      <source>Runs a program of the project's, or code in which no risk was found.</source>
      <translation>运行项目自己的程序，或未发现风险的代码。</translation>
    </message>
    <message>
      <source>Runs a script that was read in full, and in which every step is harmless.</source>
      <translation>运行一个已完整解析、每一步都无害的脚本。</translation>
    </message>
    <message>
      <source>Runs code straight from the network, before anyone has read it.</source>
      <translation>直接运行来自网络、尚未有人看过的代码。</translation>
    </message>
    <message>
      <source>Runs in</source>
      <translation>运行目录</translation>
    </message>
    <message>
      <source>Runs in folder</source>
      <translation>运行目录</translation>
    </message>
    <message>
      <source>Runs on host</source>
      <translation>运行所在的主机</translation>
    </message>
    <message>
      <source>Runs something on another machine that is not known to only read.</source>
      <translation>在另一台机器上运行无法确定为只读的操作。</translation>
    </message>
    <message>
      <source>Runs the project's code</source>
      <translation>运行项目代码</translation>
    </message>
    <message>
      <source>Runs {program}</source>
      <translation>运行 {program}</translation>
    </message>
    <message>
      <source>Same as the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Sample request</source>
      <translation>示例请求</translation>
    </message>
    <message>
      <source>Sandbox</source>
      <translation>沙箱</translation>
    </message>
    <message>
      <source>Sat</source>
      <translation>周六</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save anyway</source>
      <translation>仍要保存</translation>
    </message>
    <message>
      <source>Save rule</source>
      <translation>保存规则</translation>
    </message>
    <message>
      <source>Saved “{rule}”.</source>
      <translation>已保存“{rule}”。</translation>
    </message>
    <message>
      <source>Scan this code with Feishu or Lark to open the bot, and send it this number: {code}</source>
      <translation>用飞书或 Lark 扫码打开机器人，然后发送这串数字：{code}</translation>
    </message>
    <message>
      <source>Scan this code with Feishu or Lark, and confirm the new app.</source>
      <translation>用飞书或 Lark 扫码，并确认创建应用。</translation>
    </message>
    <message>
      <source>Scan this code with your phone, and press Start in Telegram.</source>
      <translation>用手机扫码，然后在 Telegram 中点按“开始”。</translation>
    </message>
    <message>
      <source>Scroll to the call first</source>
      <translation>请先查看调用内容</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search rules</source>
      <translation>搜索规则</translation>
    </message>
    <message>
      <source>Secrets that leave this computer</source>
      <translation>离开本机的密钥</translation>
    </message>
    <message>
      <source>Select a rule, or make a new one.</source>
      <translation>选择一条规则，或新建一条。</translation>
    </message>
    <message>
      <source>Send</source>
      <translation>发送</translation>
    </message>
    <message>
      <source>Send a request once it has waited</source>
      <translation>请求等待多久后发送</translation>
    </message>
    <message>
      <source>Send a sample request</source>
      <translation>发送示例请求</translation>
    </message>
    <message>
      <source>Send answer</source>
      <translation>发送回答</translation>
    </message>
    <message>
      <source>Send at {time}</source>
      <translation>{time} 发送</translation>
    </message>
    <message>
      <source>Send now</source>
      <translation>立即发送</translation>
    </message>
    <message>
      <source>Sending mail and messages</source>
      <translation>发送邮件和消息</translation>
    </message>
    <message>
      <source>Sends a key or a secrets file to where other people may read it.</source>
      <translation>把密钥或机密文件发送到他人可能看到的地方。</translation>
    </message>
    <message>
      <source>Sends a message</source>
      <translation>发送消息</translation>
    </message>
    <message>
      <source>Sends a secret out</source>
      <translation>外传密钥</translation>
    </message>
    <message>
      <source>Sends mail or a chat message, which cannot be called back.</source>
      <translation>发送邮件或聊天消息，发出后无法收回。</translation>
    </message>
    <message>
      <source>Sent</source>
      <translation>已发出</translation>
    </message>
    <message>
      <source>Sep</source>
      <translation>9月</translation>
    </message>
    <message>
      <source>Server</source>
      <translation>服务器</translation>
    </message>
    <message>
      <source>Session is</source>
      <translation>会话</translation>
    </message>
    <message>
      <source>Session {id}</source>
      <translation>会话 {id}</translation>
    </message>
    <message>
      <source>Sessions</source>
      <translation>会话</translation>
    </message>
    <message>
      <source>Set up…</source>
      <translation>设置…</translation>
    </message>
    <message>
      <source>Sets or removes a secret on a service, which may not show the old value again.</source>
      <translation>设置或删除服务上的密钥，旧值可能再也无法查看。</translation>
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
      <source>Several at once come as one summary.</source>
      <translation>同时到来的多条请求会合并为一条摘要。</translation>
    </message>
    <message>
      <source>Several sessions fit {id}. Give more of the id, or add --host.</source>
      <translation>有多个会话符合 {id}。请给出更完整的 ID，或加上 --host。</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>展开</translation>
    </message>
    <message>
      <source>Show it</source>
      <translation>查看</translation>
    </message>
    <message>
      <source>Show its calls</source>
      <translation>查看它的调用</translation>
    </message>
    <message>
      <source>Show its changes</source>
      <translation>查看会话改动</translation>
    </message>
    <message>
      <source>Show less</source>
      <translation>收起</translation>
    </message>
    <message>
      <source>Show or hide the projects</source>
      <translation>显示或隐藏项目</translation>
    </message>
    <message>
      <source>Show the changes</source>
      <translation>显示改动</translation>
    </message>
    <message>
      <source>Show the conditions</source>
      <translation>查看匹配条件</translation>
    </message>
    <message>
      <source>Show the next {count}</source>
      <translation>查看接下来的 {count} 条</translation>
    </message>
    <message>
      <source>Show the request</source>
      <translation>查看请求</translation>
    </message>
    <message>
      <source>Show the whole call</source>
      <translation>显示完整调用</translation>
    </message>
    <message>
      <source>Shown in your local time. Source: {source}</source>
      <translation>按你的本地时间显示。来源：{source}</translation>
    </message>
    <message>
      <source>Sign in again or replace the key, then continue.</source>
      <translation>请重新登录或更换密钥，然后继续。</translation>
    </message>
    <message>
      <source>Since {time}</source>
      <translation>{time} 以来</translation>
    </message>
    <message>
      <source>Single files that Undo can bring back</source>
      <translation>可通过撤销恢复的单个文件</translation>
    </message>
    <message>
      <source>Some folders cannot be read, so their files are not counted.</source>
      <translation>部分文件夹无法读取，其中的文件未计入。</translation>
    </message>
    <message>
      <source>Some of it could not be put back at {time}.</source>
      <translation>{time} 撤销时，有些内容未能恢复。</translation>
    </message>
    <message>
      <source>Some of the files cannot be read, so no copy can be kept.</source>
      <translation>部分文件无法读取，因此无法留存副本。</translation>
    </message>
    <message>
      <source>Some of what it removed or replaced may not come back. {cause}</source>
      <translation>被删除或覆盖的内容可能无法全部恢复。{cause}</translation>
    </message>
    <message>
      <source>Something went wrong: {message}. The details are in {path}.</source>
      <translation>出错了：{message}。详情见 {path}。</translation>
    </message>
    <message>
      <source>Sort</source>
      <translation>排序</translation>
    </message>
    <message>
      <source>Source: {source}</source>
      <translation>来源：{source}</translation>
    </message>
    <message>
      <source>Start a notification service, such as {name}.</source>
      <translation>请启动 {name} 等通知服务。</translation>
    </message>
    <message>
      <source>Start at login</source>
      <translation>登录时启动</translation>
    </message>
    <message>
      <source>Start codex in a terminal and trust the hooks when it asks. Until then Codex skips them, and is not guarded.</source>
      <translation>请在终端里启动 codex，并在提示时信任这些钩子。在此之前 Codex 会跳过钩子，不受保护。</translation>
    </message>
    <message>
      <source>Start it with: {command}</source>
      <translation>启动命令：{command}</translation>
    </message>
    <message>
      <source>Start the agent and open the session again, then continue.</source>
      <translation>请重新启动智能体并打开该会话，然后继续。</translation>
    </message>
    <message>
      <source>Start {agent} in a terminal and trust the hooks when it asks.</source>
      <translation>请在终端中启动 {agent}，并在询问时信任这些钩子。</translation>
    </message>
    <message>
      <source>Starts a release or a deploy</source>
      <translation>触发发布或部署</translation>
    </message>
    <message>
      <source>Starts a workflow of the project that publishes or deploys.</source>
      <translation>触发项目中会发布或部署的工作流。</translation>
    </message>
    <message>
      <source>Steps of medium or high risk wait for you.</source>
      <translation>中、高风险的步骤会等你决定。</translation>
    </message>
    <message>
      <source>Steps of the call</source>
      <translation>调用的各个步骤</translation>
    </message>
    <message>
      <source>Stopped</source>
      <translation>被拦截</translation>
    </message>
    <message>
      <source>Stopped by an error</source>
      <translation>因出错而停止</translation>
    </message>
    <message>
      <source>Stopped: a usage limit is reached</source>
      <translation>已停止：达到用量上限</translation>
    </message>
    <message>
      <source>Stopped: the agent quit in mid-turn</source>
      <translation>已停止：智能体中途退出</translation>
    </message>
    <message>
      <source>Stopped: the balance is used up</source>
      <translation>已停止：余额不足</translation>
    </message>
    <message>
      <source>Stopped: the conversation is too long</source>
      <translation>已停止：对话过长</translation>
    </message>
    <message>
      <source>Stopped: the model is out of reach</source>
      <translation>已停止：无法连接模型</translation>
    </message>
    <message>
      <source>Stopped: the sign-in was refused</source>
      <translation>已停止：登录被拒绝</translation>
    </message>
    <message>
      <source>Subagent</source>
      <translation>子智能体</translation>
    </message>
    <message>
      <source>Succeeded</source>
      <translation>成功</translation>
    </message>
    <message>
      <source>Such as http://127.0.0.1:7890. Leave it empty to follow the system's.</source>
      <translation>例如 http://127.0.0.1:7890。留空则跟随系统代理。</translation>
    </message>
    <message>
      <source>Such as {example}</source>
      <translation>例如 {example}</translation>
    </message>
    <message>
      <source>Such as {example}, one per line</source>
      <translation>例如 {example}，每行一个</translation>
    </message>
    <message>
      <source>Sun</source>
      <translation>周日</translation>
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
      <source>Tag</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Take back</source>
      <translation>撤回</translation>
    </message>
    <message>
      <source>Take checkpoints for Undo</source>
      <translation>建立用于撤销的检查点</translation>
    </message>
    <message>
      <source>Take checkpoints of {project}</source>
      <translation>为 {project} 建立检查点</translation>
    </message>
    <message>
      <source>Target</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>Task</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>Telegram</source>
      <translation>Telegram</translation>
    </message>
    <message>
      <source>Telegram no longer shows the card to the bot.</source>
      <translation>Telegram 已不再向机器人提供这张卡片。</translation>
    </message>
    <message>
      <source>Tells a program that is not known to delete or reset something without asking.</source>
      <translation>让未知程序不经确认就删除或重置内容。</translation>
    </message>
    <message>
      <source>Tells the agent of an Undo</source>
      <translation>把撤销告知智能体</translation>
    </message>
    <message>
      <source>Terraform workspace</source>
      <translation>Terraform 工作区</translation>
    </message>
    <message>
      <source>That exact call</source>
      <translation>完全相同的调用</translation>
    </message>
    <message>
      <source>That is not a bot's token. BotFather gives one such as 123456:ABC-def.</source>
      <translation>这不是机器人令牌。BotFather 给出的令牌形如 123456:ABC-def。</translation>
    </message>
    <message>
      <source>That is not the control token. Preferences can make a new one.</source>
      <translation>控制令牌不正确。可以在偏好设置中重新生成。</translation>
    </message>
    <message>
      <source>That session has not stopped. Send it a message instead.</source>
      <translation>该会话并未停止。可以给它发一条消息。</translation>
    </message>
    <message>
      <source>The activity record was damaged, so a new one was begun. The old one is in {path}.</source>
      <translation>活动记录已损坏，已重新开始记录。旧记录在 {path}。</translation>
    </message>
    <message>
      <source>The agent asks</source>
      <translation>由智能体询问</translation>
    </message>
    <message>
      <source>The agent did not fetch the notice in time. Open the session and tell it yourself.</source>
      <translation>智能体没有及时取走通知消息。请打开该会话直接告知。</translation>
    </message>
    <message>
      <source>The agent gave no reason.</source>
      <translation>智能体没有说明原因。</translation>
    </message>
    <message>
      <source>The agent is one of these: {agents}, or a script's own name.</source>
      <translation>智能体是其中之一，可填 {agents} 或脚本自定的名称。</translation>
    </message>
    <message>
      <source>The agent is told this when it is refused</source>
      <translation>拒绝时会告知智能体</translation>
    </message>
    <message>
      <source>The agent named no tool.</source>
      <translation>智能体没有指明工具。</translation>
    </message>
    <message>
      <source>The agent reports that it is blocked.</source>
      <translation>智能体报告工作受阻。</translation>
    </message>
    <message>
      <source>The agent tries again at {time}.</source>
      <translation>智能体将于 {time} 重试。</translation>
    </message>
    <message>
      <source>The agent waits for my answer</source>
      <translation>智能体等待我的答复</translation>
    </message>
    <message>
      <source>The agent will be told as soon as it can be reached.</source>
      <translation>一旦联系上智能体，就会发出通知。</translation>
    </message>
    <message>
      <source>The agent will be told to try again at {time}, when tokens cost less.</source>
      <translation>将于 {time} 通知智能体重试，届时 token 更便宜。</translation>
    </message>
    <message>
      <source>The agent would have stopped to ask.</source>
      <translation>智能体原本会停下来询问。</translation>
    </message>
    <message>
      <source>The agent's auto mode blocked it: {reason}</source>
      <translation>智能体的自动模式拦下了它：{reason}</translation>
    </message>
    <message>
      <source>The agent's auto mode would not run it without you.</source>
      <translation>未经你同意，智能体的自动模式不会运行它。</translation>
    </message>
    <message>
      <source>The agent's last message</source>
      <translation>智能体的最新消息</translation>
    </message>
    <message>
      <source>The agent's own permissions decide.</source>
      <translation>由智能体自己的权限决定。</translation>
    </message>
    <message>
      <source>The agent's shell cannot be seen from here. If it sets {names}, that counts instead.</source>
      <translation>无法读取智能体的 shell 环境。如果其中设置了 {names}，则以该设置为准。</translation>
    </message>
    <message>
      <source>The agents that you connected are protected.</source>
      <translation>你已连接的智能体都受到保护。</translation>
    </message>
    <message>
      <source>The app is on Lark</source>
      <translation>这是 Lark 上的应用</translation>
    </message>
    <message>
      <source>The approval of #{id} has expired. Ask the agent to try again.</source>
      <translation>#{id} 的批准已过期，请让智能体重试。</translation>
    </message>
    <message>
      <source>The approval of #{id} is for one run, which is under way.</source>
      <translation>#{id} 的批准只能用于一次运行，而这次运行已经开始。</translation>
    </message>
    <message>
      <source>The approval ran out unused at {time}.</source>
      <translation>批准未被使用，已于 {time} 失效。</translation>
    </message>
    <message>
      <source>The approval was used at {time}.</source>
      <translation>批准已于 {time} 使用。</translation>
    </message>
    <message>
      <source>The approval was used at {time}. The agent has not said how it ended.</source>
      <translation>批准已于 {time} 使用。智能体尚未报告结果。</translation>
    </message>
    <message>
      <source>The bot can no longer see this card, so nothing was decided. A new card follows.</source>
      <translation>机器人已无法读取这张卡片，因此没有做出任何决定。随后会发来一张新卡片。</translation>
    </message>
    <message>
      <source>The bot is blocked in your chat. Unblock it in Telegram.</source>
      <translation>机器人已被你屏蔽。请在 Telegram 中解除屏蔽。</translation>
    </message>
    <message>
      <source>The bot's token</source>
      <translation>机器人令牌</translation>
    </message>
    <message>
      <source>The branch has changed from {before} to {now} since the request was made.</source>
      <translation>请求发出后，分支已从 {before} 变为 {now}。</translation>
    </message>
    <message>
      <source>The branch or commit from before is checked out again.</source>
      <translation>将重新检出之前的分支或提交。</translation>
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
      <source>The branch {name} comes back, at {commit}.</source>
      <translation>将恢复分支 {name}，指向 {commit}。</translation>
    </message>
    <message>
      <source>The branch {name} goes from {now} back to {commit}.</source>
      <translation>分支 {name} 将从 {now} 回到 {commit}。</translation>
    </message>
    <message>
      <source>The branch {name} is deleted again.</source>
      <translation>将删除分支 {name}。</translation>
    </message>
    <message>
      <source>The built-in calendar</source>
      <translation>内置日历</translation>
    </message>
    <message>
      <source>The call comes from the conversation itself, or from a subagent.</source>
      <translation>调用来自主会话，还是来自子智能体。</translation>
    </message>
    <message>
      <source>The call is of one of these kinds.</source>
      <translation>调用属于其中任意一种类型。</translation>
    </message>
    <message>
      <source>The call is queued, and the agent carries on with other work.</source>
      <translation>调用进入队列，智能体继续做其他工作。</translation>
    </message>
    <message>
      <source>The call reaches it through {scripts}.</source>
      <translation>此调用经由 {scripts} 执行到这一行。</translation>
    </message>
    <message>
      <source>The call that was undone</source>
      <translation>被撤销的调用</translation>
    </message>
    <message>
      <source>The call went through at {time} without waiting for this.</source>
      <translation>该调用已于 {time} 直接放行，没有等待此请求。</translation>
    </message>
    <message>
      <source>The call will pass once, when it is made again.</source>
      <translation>该调用再次发起时会放行一次。</translation>
    </message>
    <message>
      <source>The card could not be checked, so nothing was decided. {cause}</source>
      <translation>无法核对这张卡片，所以没有做任何决定。{cause}</translation>
    </message>
    <message>
      <source>The cards are on their way.</source>
      <translation>卡片正在发送。</translation>
    </message>
    <message>
      <source>The cause {cause} goes with the state {state}.</source>
      <translation>原因 {cause} 须与状态 {state} 一起使用。</translation>
    </message>
    <message>
      <source>The changes in 1 file are not shown, as it may hold secrets.</source>
      <translation>有 1 个文件可能含有密钥，未显示其改动。</translation>
    </message>
    <message>
      <source>The changes in {count} files are not shown, as they may hold secrets.</source>
      <translation>有 {count} 个文件可能含有密钥，未显示其改动。</translation>
    </message>
    <message>
      <source>The changes were made on {branch}, which is not checked out now.</source>
      <translation>这些改动是在 {branch} 上做的，而当前检出的不是该分支。</translation>
    </message>
    <message>
      <source>The code ran out before it was scanned. Start again.</source>
      <translation>二维码已过期。请重新开始。</translation>
    </message>
    <message>
      <source>The codex program was not found, so an idle session cannot be woken. Run “inbox-tray connect codex” in a terminal where codex works.</source>
      <translation>找不到 codex 程序，因此无法唤醒空闲的会话。请在能运行 codex 的终端里执行“inbox-tray connect codex”。</translation>
    </message>
    <message>
      <source>The command line and scripts</source>
      <translation>命令行和脚本</translation>
    </message>
    <message>
      <source>The conversation itself</source>
      <translation>主会话</translation>
    </message>
    <message>
      <source>The copies for Undo were damaged, so earlier calls cannot be undone. What is left is in {path}.</source>
      <translation>撤销副本已损坏，此前的调用无法撤销。残留内容在 {path}。</translation>
    </message>
    <message>
      <source>The database is damaged. Restart Inbox Tray to open the latest backup.</source>
      <translation>数据库已损坏。请重启 Inbox Tray 以打开最新的备份。</translation>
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
      <source>The database was missing, and no backup could be read. The inbox starts empty.</source>
      <translation>数据库已丢失，也没有可读取的备份。收件箱将从空白开始。</translation>
    </message>
    <message>
      <source>The database was missing, so the latest backup was opened. Approvals in it ask again, and newer requests are missing.</source>
      <translation>数据库已丢失，已改用最新的备份。其中已批准的请求需要重新批准，备份之后的请求已丢失。</translation>
    </message>
    <message>
      <source>The desktop takes notifications.</source>
      <translation>桌面可以接收通知。</translation>
    </message>
    <message>
      <source>The disk did not answer in time.</source>
      <translation>磁盘未及时响应。</translation>
    </message>
    <message>
      <source>The disk has too little free space for the copy.</source>
      <translation>磁盘剩余空间不足以留存副本。</translation>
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
      <source>The end of its output</source>
      <translation>输出的末尾</translation>
    </message>
    <message>
      <source>The environment variable {name} switches all hooks off. Unset it.</source>
      <translation>环境变量 {name} 关闭了所有钩子。请取消该变量。</translation>
    </message>
    <message>
      <source>The factory rules are restored. Your own are as they were.</source>
      <translation>已恢复内置规则，你自己的规则保持不变。</translation>
    </message>
    <message>
      <source>The files are being put back.</source>
      <translation>正在恢复文件。</translation>
    </message>
    <message>
      <source>The files that it names can be brought back. What else it changes is not known.</source>
      <translation>它指明的文件可以恢复，但无法得知它还会改动什么。</translation>
    </message>
    <message>
      <source>The first call that was undone</source>
      <translation>被撤销的第一次调用</translation>
    </message>
    <message>
      <source>The folder that this runs in is not known, so it cannot be checked.</source>
      <translation>不知道在哪个文件夹中运行，因此无法检查。</translation>
    </message>
    <message>
      <source>The gate now looks at what a call would lose, so deleting build output passes. These factory rules are new or updated: {rules}. Your own rules are as they were.</source>
      <translation>现在会按调用实际造成的损失来判断，删除构建产物将直接放行。以下内置规则为新增或已更新：{rules}。你自己的规则保持不变。</translation>
    </message>
    <message>
      <source>The gate refused it.</source>
      <translation>已被 Inbox Tray 拒绝。</translation>
    </message>
    <message>
      <source>The gate refused the sample outright, so it was not queued.</source>
      <translation>示例被直接拒绝了，所以没有进入队列。</translation>
    </message>
    <message>
      <source>The hold ended at {time}.</source>
      <translation>暂缓已于 {time} 结束。</translation>
    </message>
    <message>
      <source>The hook token cannot decide or change settings. Use the control token.</source>
      <translation>钩子令牌不能处理请求或更改设置，请使用控制令牌。</translation>
    </message>
    <message>
      <source>The inbox is full, with {limit} MiB of open requests. Decide some.</source>
      <translation>收件箱已满，未处理的请求共 {limit} MiB。请先处理一些。</translation>
    </message>
    <message>
      <source>The inbox is full, with {limit} open requests. Decide some.</source>
      <translation>收件箱已满，有 {limit} 条请求未结束。请先处理一些。</translation>
    </message>
    <message>
      <source>The keyring did not give the bot's secret. Unlock it, or pair again.</source>
      <translation>未能从系统钥匙串取得机器人密钥。请解锁钥匙串，或重新配对。</translation>
    </message>
    <message>
      <source>The keyring did not take the proxy's password. Unlock it, and try again.</source>
      <translation>未能把代理密码存入系统钥匙串。请解锁钥匙串后重试。</translation>
    </message>
    <message>
      <source>The last card for this request was altered by something that has the bot's secret, so your press did nothing. This is the real request.</source>
      <translation>这条请求的上一张卡片被持有机器人密钥的程序改过，所以你的点按没有生效。以下才是真实的请求。</translation>
    </message>
    <message>
      <source>The last change is undone.</source>
      <translation>已撤销上一次更改。</translation>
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
      <source>The link is down. {cause}</source>
      <translation>连接已断开。{cause}</translation>
    </message>
    <message>
      <source>The link to your phone is down</source>
      <translation>与手机的连接已断开</translation>
    </message>
    <message>
      <source>The link to {service} is down, so nothing reaches your phone. {cause}</source>
      <translation>与{service}的连接已断开，手机收不到任何消息。{cause}</translation>
    </message>
    <message>
      <source>The longest hold</source>
      <translation>最长暂缓时间</translation>
    </message>
    <message>
      <source>The look at the disk ran out of time.</source>
      <translation>检查磁盘超时了。</translation>
    </message>
    <message>
      <source>The message is empty.</source>
      <translation>消息为空。</translation>
    </message>
    <message>
      <source>The message is on its way to {session}.</source>
      <translation>消息正在发往 {session}。</translation>
    </message>
    <message>
      <source>The name of the project's folder fits this. * stands for any text.</source>
      <translation>项目文件夹的名称符合此项。* 代表任意文本。</translation>
    </message>
    <message>
      <source>The new app was declined on the phone.</source>
      <translation>手机上拒绝了创建应用。</translation>
    </message>
    <message>
      <source>The old one stops working at once.</source>
      <translation>旧令牌会立即失效。</translation>
    </message>
    <message>
      <source>The oldest closed ones go first. Open ones always stay.</source>
      <translation>最早结束的请求先被清除。未结束的请求始终保留。</translation>
    </message>
    <message>
      <source>The only copy of secrets or a database</source>
      <translation>密钥或数据库的唯一副本</translation>
    </message>
    <message>
      <source>The pattern {pattern} is too complex to check.</source>
      <translation>匹配模式 {pattern} 过于复杂，无法检查。</translation>
    </message>
    <message>
      <source>The preview failed, so nothing is known about the consequences.</source>
      <translation>预览失败，因此无法得知后果。</translation>
    </message>
    <message>
      <source>The project's checkpoint was not ready yet.</source>
      <translation>当时项目的检查点尚未就绪。</translation>
    </message>
    <message>
      <source>The proxy did not pass the connection on. Check that it is running, or change it in Preferences.</source>
      <translation>代理没有转发连接。请检查代理是否在运行，或在偏好设置中更改代理。</translation>
    </message>
    <message>
      <source>The proxy is changed. Its old password may still be in the keyring, as “{entry}”.</source>
      <translation>代理已更改。旧密码可能仍留在系统钥匙串中，名为“{entry}”。</translation>
    </message>
    <message>
      <source>The proxy wants a name and a password that it accepts.</source>
      <translation>代理需要正确的用户名和密码。</translation>
    </message>
    <message>
      <source>The record is turned off in Preferences.</source>
      <translation>活动记录已在偏好设置中关闭。</translation>
    </message>
    <message>
      <source>The remote's old commits come back into the repository. Inbox Tray never pushes, so run:</source>
      <translation>远程分支原有的提交会恢复到本地仓库。Inbox Tray 从不推送，请自行运行：</translation>
    </message>
    <message>
      <source>The repository at {path} is gone. Bring it back first.</source>
      <translation>{path} 处的仓库已不存在，请先恢复仓库。</translation>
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
      <source>The room for Undo is used up, so some of today's calls can no longer be undone. Preferences can give it more.</source>
      <translation>撤销空间已用完，今天的部分调用已无法撤销。可在偏好设置中增加空间。</translation>
    </message>
    <message>
      <source>The room for copies is taken by those of the last 24 hours.</source>
      <translation>副本空间已被最近 24 小时的副本占满。</translation>
    </message>
    <message>
      <source>The rule applies at once. This request is held until {time}.</source>
      <translation>规则立即生效。此请求暂缓至 {time}。</translation>
    </message>
    <message>
      <source>The rule ends in {time}, and is then removed.</source>
      <translation>规则将在 {time}后到期，届时自动删除。</translation>
    </message>
    <message>
      <source>The rule holds until this time, and is then removed.</source>
      <translation>规则在此时间之前有效，到期后自动删除。</translation>
    </message>
    <message>
      <source>The rule is saved.</source>
      <translation>规则已保存。</translation>
    </message>
    <message>
      <source>The rule “{rule}” allows it.</source>
      <translation>规则“{rule}”允许此调用。</translation>
    </message>
    <message>
      <source>The rule “{rule}” caught it.</source>
      <translation>命中规则“{rule}”。</translation>
    </message>
    <message>
      <source>The rule “{rule}” refuses it.</source>
      <translation>规则“{rule}”拒绝此调用。</translation>
    </message>
    <message>
      <source>The rule “{rule}” took too long to check.</source>
      <translation>规则“{rule}”的检查超时。</translation>
    </message>
    <message>
      <source>The same change to {files}</source>
      <translation>对 {files} 的相同操作</translation>
    </message>
    <message>
      <source>The same kind of request to any path of {host}</source>
      <translation>发往 {host} 任意路径的同类请求</translation>
    </message>
    <message>
      <source>The sample passed without a stop: Inbox Tray is paused, or your rules let a delete through.</source>
      <translation>示例被直接放行了：防护已暂停，或你的规则允许删除。</translation>
    </message>
    <message>
      <source>The sample was not approved. An agent would be told so, and would not run the call.</source>
      <translation>示例未获批准。换成真实的智能体，就会收到通知，不再执行该调用。</translation>
    </message>
    <message>
      <source>The saved rules are exported to {name}.</source>
      <translation>已将保存的规则导出到 {name}。</translation>
    </message>
    <message>
      <source>The selected requests</source>
      <translation>所选请求</translation>
    </message>
    <message>
      <source>The service refused the text of request #{id}. To approve it, use the computer.</source>
      <translation>服务拒绝发送请求 #{id} 的内容。如需批准，请到电脑上操作。</translation>
    </message>
    <message>
      <source>The service refuses mail addresses, so each at sign here is written as [at].</source>
      <translation>服务不允许发送邮箱地址，因此这里的每个 at 符号都写成了 [at]。</translation>
    </message>
    <message>
      <source>The service's address must start with https:// or http://.</source>
      <translation>服务地址必须以 https:// 或 http:// 开头。</translation>
    </message>
    <message>
      <source>The session cannot go on without you.</source>
      <translation>会话需要你处理才能继续。</translation>
    </message>
    <message>
      <source>The session does not answer. If it is open, send it any message. If it has exited, resume it. The notice arrives then.</source>
      <translation>会话没有响应。如果仍开着，请发任意一条消息；如果已退出，请先恢复。通知消息届时会送达。</translation>
    </message>
    <message>
      <source>The session has exited. Resume it, and the notice arrives then.</source>
      <translation>会话已退出。恢复会话后，通知消息即会送达。</translation>
    </message>
    <message>
      <source>The session is archived. Restore it in DeepSeek Harness and tell it to try again.</source>
      <translation>会话已归档。请在 DeepSeek Harness 中恢复会话，并让智能体重试。</translation>
    </message>
    <message>
      <source>The session is closed. Open the DeepSeek Harness app, or run dsh web, to wake it.</source>
      <translation>会话已关闭。打开 DeepSeek Harness 应用或运行 dsh web 即可唤醒。</translation>
    </message>
    <message>
      <source>The session is closed. Resume it and send it any message, and the notice arrives then.</source>
      <translation>会话已关闭。恢复会话并发送任意消息后，通知消息即会送达。</translation>
    </message>
    <message>
      <source>The session is rolled back to before entry {id}.</source>
      <translation>会话已回滚到记录 {id} 之前。</translation>
    </message>
    <message>
      <source>The session is stopped or waiting. It is told once it goes on.</source>
      <translation>会话已停止或正在等待，继续后就会收到通知。</translation>
    </message>
    <message>
      <source>The session seems to have exited. Resume it, and the notice arrives then. If it is still open, it is woken in about a minute.</source>
      <translation>会话似乎已退出。恢复会话后，通知消息即会送达。如果仍开着，约一分钟后会被唤醒。</translation>
    </message>
    <message>
      <source>The session was deleted. Start a new one and ask for the work again.</source>
      <translation>会话已被删除。请新建会话，重新交代这项工作。</translation>
    </message>
    <message>
      <source>The session's id fits this. * stands for any text.</source>
      <translation>会话 ID 符合此项。* 代表任意文本。</translation>
    </message>
    <message>
      <source>The stall was over at {time}.</source>
      <translation>停滞已于 {time} 结束。</translation>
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
      <source>The step has one of these effects.</source>
      <translation>步骤会产生其中任意一种影响。</translation>
    </message>
    <message>
      <source>The step is at least this risky.</source>
      <translation>步骤的风险不低于此级别。</translation>
    </message>
    <message>
      <source>The step runs over ssh on a host that fits one of these. * stands for any text.</source>
      <translation>该步骤通过 ssh 在符合其中之一的主机上运行。* 代表任意文本。</translation>
    </message>
    <message>
      <source>The step that was caught: {step}</source>
      <translation>被拦下的步骤：{step}</translation>
    </message>
    <message>
      <source>The step's folder fits one of these. * stays in one folder, and ** crosses folders.</source>
      <translation>步骤的运行目录符合其中任意一项。* 只匹配一层文件夹，** 可跨越多层。</translation>
    </message>
    <message>
      <source>The step, or the whole line, is exactly this text.</source>
      <translation>步骤或整行命令与此文本完全相同。</translation>
    </message>
    <message>
      <source>The system has not allowed them, so Inbox Tray shows its own card.</source>
      <translation>系统尚未允许通知，因此 Inbox Tray 会显示自己的卡片。</translation>
    </message>
    <message>
      <source>The system refused the last notification. The log says why.</source>
      <translation>系统拒绝了上一条通知，原因见日志。</translation>
    </message>
    <message>
      <source>The system's proxy is a SOCKS one. Give its HTTP port in Preferences, or in HTTPS_PROXY.</source>
      <translation>系统代理是 SOCKS 代理。请在偏好设置或 HTTPS_PROXY 中填写它的 HTTP 端口。</translation>
    </message>
    <message>
      <source>The tag {name} comes back, at {commit}.</source>
      <translation>标签 {name} 将恢复，指向 {commit}。</translation>
    </message>
    <message>
      <source>The tag {name} is deleted again.</source>
      <translation>将删除新建的标签 {name}。</translation>
    </message>
    <message>
      <source>The target has changed since the request was made.</source>
      <translation>请求发出后，目标已发生变化。</translation>
    </message>
    <message>
      <source>The test card came back altered. Give the bot a new secret.</source>
      <translation>测试卡片被改过。请更换机器人密钥。</translation>
    </message>
    <message>
      <source>The text is not UTF-8 or UTF-16. Save it as UTF-8.</source>
      <translation>文本编码不是 UTF-8 或 UTF-16，请另存为 UTF-8。</translation>
    </message>
    <message>
      <source>The text is not UTF-8. Save it as UTF-8.</source>
      <translation>文本不是 UTF-8 编码。请另存为 UTF-8。</translation>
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
      <source>The tool's name fits one of these. * stands for any text.</source>
      <translation>工具名称符合其中任意一项。* 代表任意文本。</translation>
    </message>
    <message>
      <source>The tray icon is shown.</source>
      <translation>托盘图标已显示。</translation>
    </message>
    <message>
      <source>The user can see the cause in Inbox Tray.</source>
      <translation>用户可以在 Inbox Tray 中查看原因。</translation>
    </message>
    <message>
      <source>The user sent this message through Inbox Tray:
{text}</source>
      <translation>用户通过 Inbox Tray 发来消息：
{text}</translation>
    </message>
    <message>
      <source>The user's Inbox Tray rules forbid this call: {reason}
Do not try again, and do not reach the same end another way.</source>
      <translation>用户的 Inbox Tray 规则禁止此调用：{reason}
不要重试，也不要用别的方式达到同样目的。</translation>
    </message>
    <message>
      <source>The week after</source>
      <translation>下一周</translation>
    </message>
    <message>
      <source>The week before</source>
      <translation>上一周</translation>
    </message>
    <message>
      <source>Their names, with commas between. bash covers every agent's shell.</source>
      <translation>工具名称，用逗号分隔。bash 涵盖所有智能体的 shell。</translation>
    </message>
    <message>
      <source>There are more than {limit} rules. Remove some.</source>
      <translation>规则超过 {limit} 条，请删除一些。</translation>
    </message>
    <message>
      <source>There are no rules.</source>
      <translation>还没有任何规则。</translation>
    </message>
    <message>
      <source>There are too many files to count them all.</source>
      <translation>文件太多，未能全部统计。</translation>
    </message>
    <message>
      <source>There is a copy of what it removed or replaced.</source>
      <translation>被删除或覆盖的内容留有副本。</translation>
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
      <source>There is no entry {id}. The log shows their numbers.</source>
      <translation>没有编号为 {id} 的记录。可用 log 命令查看编号。</translation>
    </message>
    <message>
      <source>There is no request #{id}. List the requests to see their numbers.</source>
      <translation>没有编号为 #{id} 的请求。请列出请求以查看编号。</translation>
    </message>
    <message>
      <source>There is no session {id}. List the sessions to see them.</source>
      <translation>没有会话 {id}。请先列出会话查看。</translation>
    </message>
    <message>
      <source>There is no such hook. Connect the agent again.</source>
      <translation>没有这个钩子。请重新连接智能体。</translation>
    </message>
    <message>
      <source>There is no such route. Check the method, and that the path starts with {prefix}.</source>
      <translation>没有此路由。请检查请求方法，并确认路径以 {prefix} 开头。</translation>
    </message>
    <message>
      <source>There is none, so only this app can approve and deny.</source>
      <translation>尚未设置，因此只有本应用可以批准和拒绝。</translation>
    </message>
    <message>
      <source>There is nothing to undo.</source>
      <translation>没有可撤销的调用。</translation>
    </message>
    <message>
      <source>These cannot come back: git no longer has all that they need, or their copy is damaged.</source>
      <translation>以下内容无法恢复：Git 中所需的数据已不完整，或副本已损坏。</translation>
    </message>
    <message>
      <source>These factory rules stay switched off: {ids}.</source>
      <translation>以下内置规则保持关闭：{ids}。</translation>
    </message>
    <message>
      <source>These overrule the holiday calendar. A holiday has no peak hours.</source>
      <translation>这些日期优先于节假日日历。休息日没有高峰时段。</translation>
    </message>
    <message>
      <source>They need the control token to approve, deny or change settings. This app does not.</source>
      <translation>它们需要控制令牌才能批准、拒绝或更改设置。本应用不需要。</translation>
    </message>
    <message>
      <source>They say which calls pass, wait or are refused.</source>
      <translation>规则决定哪些调用放行、等待或被拒绝。</translation>
    </message>
    <message>
      <source>This JavaScript regular expression is found in the step's text.</source>
      <translation>步骤文本中能找到此 JavaScript 正则表达式的匹配。</translation>
    </message>
    <message>
      <source>This JavaScript regular expression is not found in the step's text.</source>
      <translation>步骤文本中找不到此 JavaScript 正则表达式的匹配。</translation>
    </message>
    <message>
      <source>This call does more than can be listed here.</source>
      <translation>这次调用涉及的内容太多，无法在此全部列出。</translation>
    </message>
    <message>
      <source>This call would remove the same files as #{id}, which was asked first.</source>
      <translation>此调用要删除的文件，与先前提出的 #{id} 相同。</translation>
    </message>
    <message>
      <source>This cannot be empty.</source>
      <translation>不能为空。</translation>
    </message>
    <message>
      <source>This card does not offer that.</source>
      <translation>这张卡片不提供该操作。</translation>
    </message>
    <message>
      <source>This card is no longer in use.</source>
      <translation>这张卡片已失效。</translation>
    </message>
    <message>
      <source>This card was altered, so nothing was decided. The real one follows.</source>
      <translation>这张卡片被改过，所以没有做任何决定。真实的卡片随后发出。</translation>
    </message>
    <message>
      <source>This command gives git settings of its own, so it cannot be checked.</source>
      <translation>该命令为 Git 另行指定了设置，因此无法检查。</translation>
    </message>
    <message>
      <source>This could not be read, so its effects are not known.</source>
      <translation>无法解析这段内容，因此不知道会有什么影响。</translation>
    </message>
    <message>
      <source>This desktop has no notifications with buttons, so Inbox Tray shows its own card.</source>
      <translation>此桌面不支持带按钮的通知，因此 Inbox Tray 会显示自己的卡片。</translation>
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
      <source>This file may hold secrets, so its changes are hidden.</source>
      <translation>此文件可能含有密钥，已隐藏其改动。</translation>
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
      <source>This is not valid YAML. Correct it and try again.</source>
      <translation>这不是有效的 YAML。请改正后重试。</translation>
    </message>
    <message>
      <source>This is only a sample. Nothing is run, whatever you decide.</source>
      <translation>这只是示例。无论你如何决定，都不会运行任何东西。</translation>
    </message>
    <message>
      <source>This may also change files that are not known beforehand.</source>
      <translation>这一步还可能改动事先无法得知的文件。</translation>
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
      <source>This project is left out of checkpoints.</source>
      <translation>此项目已被排除，不建立检查点。</translation>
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
      <source>This rule is off</source>
      <translation>此规则已停用</translation>
    </message>
    <message>
      <source>This rule is wider than it looks. Another path of that host may do something else entirely.</source>
      <translation>这条规则比看上去更宽。该主机的其他路径可能执行完全不同的操作。</translation>
    </message>
    <message>
      <source>This rule is wider than it looks. It also lets this through: {call}</source>
      <translation>这条规则比看上去更宽，还会放行：{call}</translation>
    </message>
    <message>
      <source>This rule is wider than it looks. It force-pushes whichever branch is checked out, main too.</source>
      <translation>这条规则比看上去更宽：当前检出哪个分支就会强制推送哪个，main 也不例外。</translation>
    </message>
    <message>
      <source>This rule is wider than it looks. It holds whatever is named after {command}.</source>
      <translation>这条规则比看上去更宽。无论 {command} 后面指定什么对象，它都适用。</translation>
    </message>
    <message>
      <source>This rule is wider than it looks. The agent can rewrite the script, and it still runs.</source>
      <translation>这条规则比看上去更宽。智能体改写脚本后，它仍会运行。</translation>
    </message>
    <message>
      <source>This rule was deleted while you edited it. Saving brings it back.</source>
      <translation>这条规则在你编辑期间被删除了。保存即可恢复。</translation>
    </message>
    <message>
      <source>This rule would not decide the same call next time.</source>
      <translation>下次遇到同样的调用，这条规则不会生效。</translation>
    </message>
    <message>
      <source>This runs on another machine or in a container, which cannot be checked.</source>
      <translation>在另一台机器或容器中运行，无法检查。</translation>
    </message>
    <message>
      <source>This session is at work. It is told at its next turn, and may change these files again.</source>
      <translation>该会话仍在工作。它会在下一轮得知，并可能再次改动这些文件。</translation>
    </message>
    <message>
      <source>This session made it.</source>
      <translation>它是本会话创建的。</translation>
    </message>
    <message>
      <source>This system has no keyring, so the bot's secret is in a file that only you can read.</source>
      <translation>本机没有系统钥匙串，机器人密钥保存在只有你能读取的文件中。</translation>
    </message>
    <message>
      <source>This time has passed. Choose a later one.</source>
      <translation>该时间已过，请选择更晚的时间。</translation>
    </message>
    <message>
      <source>This warning about an agent's gate is over.</source>
      <translation>这条智能体失去防护的警告已解除。</translation>
    </message>
    <message>
      <source>Throws away changes that may be saved nowhere else.</source>
      <translation>丢弃可能没有保存在别处的改动。</translation>
    </message>
    <message>
      <source>Thu</source>
      <translation>周四</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Time ran out before everything was checked.</source>
      <translation>检查超时，部分内容尚未检查。</translation>
    </message>
    <message>
      <source>To add a note, reply to this card before you press.</source>
      <translation>要附上备注，请先回复这张卡片，再点按按钮。</translation>
    </message>
    <message>
      <source>To answer a question or add a note, reply to its card. /sessions lists the sessions. Nothing else is read here.</source>
      <translation>要回答问题或添加备注，请回复对应的卡片。发送 /sessions 可列出会话。其他消息不会被读取。</translation>
    </message>
    <message>
      <source>To put the remote's branch back, undo this and run</source>
      <translation>要还原远程分支，请先撤销，再运行</translation>
    </message>
    <message>
      <source>To reopen the session</source>
      <translation>重新打开会话</translation>
    </message>
    <message>
      <source>Took these settings from {plugin}: {keys}.</source>
      <translation>已从 {plugin} 迁移这些设置：{keys}。</translation>
    </message>
    <message>
      <source>Took your own rule from {plugin}.</source>
      <translation>已从 {plugin} 迁移你自己的 1 条规则。</translation>
    </message>
    <message>
      <source>Took your {count} own rules from {plugin}.</source>
      <translation>已从 {plugin} 迁移你自己的 {count} 条规则。</translation>
    </message>
    <message>
      <source>Tool</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Tool is</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Tool that is called</source>
      <translation>调用的工具</translation>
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
      <source>Top up the account, then continue.</source>
      <translation>请先充值，然后继续。</translation>
    </message>
    <message>
      <source>Topics</source>
      <translation>分类</translation>
    </message>
    <message>
      <source>Touches path</source>
      <translation>涉及路径</translation>
    </message>
    <message>
      <source>Tray</source>
      <translation>托盘</translation>
    </message>
    <message>
      <source>Try it</source>
      <translation>试一试</translation>
    </message>
    <message>
      <source>Tue</source>
      <translation>周二</translation>
    </message>
    <message>
      <source>Turned the watch list on, as {plugin} had it: {tools}.</source>
      <translation>已按 {plugin} 原来的设置开启监视列表：{tools}。</translation>
    </message>
    <message>
      <source>Two rules have the id {id}. Give each its own.</source>
      <translation>有两条规则的 id 都是 {id}，请改成各不相同。</translation>
    </message>
    <message>
      <source>Type a command. It is never run.</source>
      <translation>输入一条命令，不会真的执行。</translation>
    </message>
    <message>
      <source>Type a file's path. Nothing is touched.</source>
      <translation>输入文件路径，不会改动任何文件。</translation>
    </message>
    <message>
      <source>Type the arguments, as text or as JSON.</source>
      <translation>输入参数，可以是文本或 JSON。</translation>
    </message>
    <message>
      <source>Type the proxy's name and password again, in place of the dots.</source>
      <translation>请在圆点处重新输入代理的用户名和密码。</translation>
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
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo and activity</source>
      <translation>撤销与活动</translation>
    </message>
    <message>
      <source>Undo anyway</source>
      <translation>仍要撤销</translation>
    </message>
    <message>
      <source>Undo could not finish. {cause} The copy is still there, so it can be tried again.</source>
      <translation>撤销未能完成。{cause}副本仍在，可以重试。</translation>
    </message>
    <message>
      <source>Undo taken back</source>
      <translation>已取消撤销</translation>
    </message>
    <message>
      <source>Undo taken back: {call}</source>
      <translation>取消撤销：{call}</translation>
    </message>
    <message>
      <source>Undo the call</source>
      <translation>确认撤销</translation>
    </message>
    <message>
      <source>Undo this call?</source>
      <translation>要撤销这次调用吗？</translation>
    </message>
    <message>
      <source>Undo: {call}</source>
      <translation>撤销：{call}</translation>
    </message>
    <message>
      <source>Undo: {what}</source>
      <translation>撤销：{what}</translation>
    </message>
    <message>
      <source>Undoing…</source>
      <translation>正在撤销…</translation>
    </message>
    <message>
      <source>Undone</source>
      <translation>已撤销</translation>
    </message>
    <message>
      <source>Undo…</source>
      <translation>撤销…</translation>
    </message>
    <message>
      <source>Uninstalls the release {name}</source>
      <translation>卸载 release {name}</translation>
    </message>
    <message>
      <source>Unknown programs too. Only what your rules stop waits for you.</source>
      <translation>也包括未知程序。只有被规则拦下的调用才会等你。</translation>
    </message>
    <message>
      <source>Unpair</source>
      <translation>解除配对</translation>
    </message>
    <message>
      <source>Until I resume it</source>
      <translation>直到手动恢复</translation>
    </message>
    <message>
      <source>Update</source>
      <translation>更新</translation>
    </message>
    <message>
      <source>Updates a table with a condition that nearly every row may meet.</source>
      <translation>更新数据表，而几乎每一行都可能符合其条件。</translation>
    </message>
    <message>
      <source>Updates of nearly every row</source>
      <translation>更新几乎所有行</translation>
    </message>
    <message>
      <source>Upgrade it to {tested}.</source>
      <translation>请升级到 {tested}。</translation>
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
      <source>Use a number of minutes above 0, and at most a year's.</source>
      <translation>请填写大于 0 的分钟数，最长一年。</translation>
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
      <source>Use a time such as 2027-03-01T09:30+08:00.</source>
      <translation>请使用 2027-03-01T09:30+08:00 这样的时间格式。</translation>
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
      <source>Use the watch list</source>
      <translation>使用监视列表</translation>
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
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Version {number} is known not to work with Inbox Tray.</source>
      <translation>已知 {number} 版无法与 Inbox Tray 配合使用。</translation>
    </message>
    <message>
      <source>Version {number} is newer than the tested {tested}.</source>
      <translation>{number} 版比已测试的 {tested} 更新。</translation>
    </message>
    <message>
      <source>Version {number} is older than the tested {tested}.</source>
      <translation>{number} 版比已测试的 {tested} 更旧。</translation>
    </message>
    <message>
      <source>Version {number} is tested.</source>
      <translation>{number} 版已经过测试。</translation>
    </message>
    <message>
      <source>Version {running} is running, and {installed} is installed.</source>
      <translation>正在运行的版本是 {running}，而已安装的是 {installed}。</translation>
    </message>
    <message>
      <source>Version {version} is at {path}.</source>
      <translation>版本 {version}，位于 {path}。</translation>
    </message>
    <message>
      <source>Version {version} is running.</source>
      <translation>版本 {version} 正在运行。</translation>
    </message>
    <message>
      <source>Wait for me</source>
      <translation>等我答复</translation>
    </message>
    <message>
      <source>Wait for me at the desk</source>
      <translation>我在电脑前时等我答复</translation>
    </message>
    <message>
      <source>Waiting</source>
      <translation>待处理</translation>
    </message>
    <message>
      <source>Waiting at a prompt in its terminal</source>
      <translation>正在终端里等待回答</translation>
    </message>
    <message>
      <source>Waiting for a decision on #{id}.</source>
      <translation>正在等待 #{id} 的处理结果。</translation>
    </message>
    <message>
      <source>Waiting to try the model again</source>
      <translation>正在等待重试模型</translation>
    </message>
    <message>
      <source>Waiting, held or decided requests</source>
      <translation>待处理、已暂缓或已处理的请求</translation>
    </message>
    <message>
      <source>Watch list</source>
      <translation>监视列表</translation>
    </message>
    <message>
      <source>Watched tools</source>
      <translation>受监视的工具</translation>
    </message>
    <message>
      <source>Ways to check the rules</source>
      <translation>检验规则的方式</translation>
    </message>
    <message>
      <source>Wed</source>
      <translation>周三</translation>
    </message>
    <message>
      <source>Welcome to Inbox Tray</source>
      <translation>欢迎使用 Inbox Tray</translation>
    </message>
    <message>
      <source>What Away approves</source>
      <translation>离开模式批准哪些调用</translation>
    </message>
    <message>
      <source>What Undo would do</source>
      <translation>撤销的效果</translation>
    </message>
    <message>
      <source>What changed:</source>
      <translation>已做的更改：</translation>
    </message>
    <message>
      <source>What did not go back</source>
      <translation>未能恢复的内容</translation>
    </message>
    <message>
      <source>What failed last</source>
      <translation>最近一次失败</translation>
    </message>
    <message>
      <source>What is masked may be more than a secret. To approve it, use the computer.</source>
      <translation>被遮盖的部分可能不只是密钥。要批准，请到电脑上操作。</translation>
    </message>
    <message>
      <source>What it changed is no longer kept.</source>
      <translation>它的改动已不再保留。</translation>
    </message>
    <message>
      <source>What it does</source>
      <translation>操作内容</translation>
    </message>
    <message>
      <source>What it said since</source>
      <translation>之后的消息</translation>
    </message>
    <message>
      <source>What it would delete had gone by {time}, so it was closed and did not run.</source>
      <translation>它要删除的内容在 {time} 已不存在，因此请求已关闭，调用没有运行。</translation>
    </message>
    <message>
      <source>What it would lose is no longer known.</source>
      <translation>已无法得知会造成什么损失。</translation>
    </message>
    <message>
      <source>What it would lose is not known.</source>
      <translation>无法确定会损失什么。</translation>
    </message>
    <message>
      <source>What may be someone's work is copied first.</source>
      <translation>其中可能是工作成果的内容会先留存副本。</translation>
    </message>
    <message>
      <source>What the agent reported</source>
      <translation>智能体报告的内容</translation>
    </message>
    <message>
      <source>What the rule covers</source>
      <translation>规则涵盖的调用</translation>
    </message>
    <message>
      <source>What the step would remove or replace is one of these.</source>
      <translation>该步骤删除或替换的内容属于其中之一。</translation>
    </message>
    <message>
      <source>What these calls changed may stay, because no checkpoint of them is kept.</source>
      <translation>这些调用没有检查点，或检查点已被清理，其改动可能无法回滚。</translation>
    </message>
    <message>
      <source>What this rule is for</source>
      <translation>这条规则的用途</translation>
    </message>
    <message>
      <source>What this session changed</source>
      <translation>此会话的全部改动</translation>
    </message>
    <message>
      <source>What this would remove cannot be told beforehand.</source>
      <translation>无法事先判断会移除什么。</translation>
    </message>
    <message>
      <source>What waits</source>
      <translation>等待中的请求</translation>
    </message>
    <message>
      <source>What was moved stays in its new place, since it cannot go back to the old one.</source>
      <translation>被移动的文件无法放回原处，因此留在新位置。</translation>
    </message>
    <message>
      <source>What you are editing was also changed elsewhere. Saving replaces that change.</source>
      <translation>你正在编辑的内容已在别处被修改。保存会覆盖那次修改。</translation>
    </message>
    <message>
      <source>What {program} aims at cannot be fully told beforehand.</source>
      <translation>无法事先完全确定 {program} 的操作对象。</translation>
    </message>
    <message>
      <source>Whatever can be undone inside the project</source>
      <translation>项目内一切可撤销的操作</translation>
    </message>
    <message>
      <source>Whatever the rules do not stop runs without asking.</source>
      <translation>规则未拦下的调用都不经询问直接运行。</translation>
    </message>
    <message>
      <source>Whatever this replaces is copied first, so you can undo it too. The agent is told at its next turn.</source>
      <translation>被覆盖的内容会先留存副本，因此这一步同样可以撤销。智能体会在下一轮得知。</translation>
    </message>
    <message>
      <source>When</source>
      <translation>发送时机</translation>
    </message>
    <message>
      <source>When Inbox Tray is not running</source>
      <translation>Inbox Tray 未运行时</translation>
    </message>
    <message>
      <source>When a coding agent tries something risky, the call waits here and the agent carries on with other work. Decide when you like: the agent is woken, and an approved call runs once.</source>
      <translation>编程智能体尝试有风险的操作时，调用会在这里等待，智能体则继续做其他工作。你随时可以决定：智能体会被唤醒，获批的调用只运行一次。</translation>
    </message>
    <message>
      <source>When an agent would stop to ask</source>
      <translation>智能体要停下来询问时</translation>
    </message>
    <message>
      <source>When no rule matches</source>
      <translation>没有规则匹配时</translation>
    </message>
    <message>
      <source>Where and how long</source>
      <translation>范围和期限</translation>
    </message>
    <message>
      <source>Which branches this push changes cannot be told beforehand.</source>
      <translation>无法事先判断这次推送会更改哪些分支。</translation>
    </message>
    <message>
      <source>Which calls to show</source>
      <translation>要显示的调用</translation>
    </message>
    <message>
      <source>Which of them it picks cannot be told. 1 is not in git.</source>
      <translation>无法确定会选中哪些文件。其中 1 个不在 Git 中。</translation>
    </message>
    <message>
      <source>Which of them it picks cannot be told. {count} are not in git.</source>
      <translation>无法确定会选中哪些文件。其中 {count} 个不在 Git 中。</translation>
    </message>
    <message>
      <source>While Away is on, each is sent at once.</source>
      <translation>开启离开模式时，每条请求都会立即发送。</translation>
    </message>
    <message>
      <source>While Inbox Tray is not running, calls pass unchecked.</source>
      <translation>Inbox Tray 未运行时，调用会不经检查直接放行。</translation>
    </message>
    <message>
      <source>While an agent works, or is about to be resumed. The screen may still turn off.</source>
      <translation>在智能体工作或即将恢复期间生效。屏幕仍可能关闭。</translation>
    </message>
    <message>
      <source>Why it is here</source>
      <translation>排队原因</translation>
    </message>
    <message>
      <source>Wider than it looks</source>
      <translation>范围比看上去更大</translation>
    </message>
    <message>
      <source>Windows cannot start so long a command at login. Move Inbox Tray to a shorter path.</source>
      <translation>Windows 无法在登录时启动这么长的命令。请把 Inbox Tray 移到较短的路径。</translation>
    </message>
    <message>
      <source>Windows refused to change what starts at login: {cause}</source>
      <translation>Windows 拒绝更改登录启动项：{cause}</translation>
    </message>
    <message>
      <source>Wipes a device</source>
      <translation>清除设备数据</translation>
    </message>
    <message>
      <source>Wipes a disk</source>
      <translation>抹除磁盘</translation>
    </message>
    <message>
      <source>With --force, these go back too. What they hold now is copied first.</source>
      <translation>加上 --force 可一并恢复这些内容。它们当前的内容会先留存副本。</translation>
    </message>
    <message>
      <source>With Away on, an agent's own permission prompts come here too, where the agent allows that. Routine work, such as builds and edits in the project, goes through.</source>
      <translation>开启离开模式后，只要智能体支持，它自己的权限确认也会转到这里。构建、项目内编辑等常规工作会直接放行。</translation>
    </message>
    <message>
      <source>With no condition, this rule matches every call.</source>
      <translation>没有任何条件，这条规则会匹配所有调用。</translation>
    </message>
    <message>
      <source>Within two minutes of your last prompt, a risky call waits this long for your answer, which saves a turn. With 0 it is queued at once.</source>
      <translation>在你上次输入提示词后的两分钟内，有风险的调用最多等你答复这么久，可省下一轮对话。设为 0 则立即排队。</translation>
    </message>
    <message>
      <source>Workday</source>
      <translation>工作日</translation>
    </message>
    <message>
      <source>Working</source>
      <translation>工作中</translation>
    </message>
    <message>
      <source>Would be allowed</source>
      <translation>将被允许</translation>
    </message>
    <message>
      <source>Would be queued</source>
      <translation>将加入队列</translation>
    </message>
    <message>
      <source>Would be refused</source>
      <translation>将被拒绝</translation>
    </message>
    <message>
      <source>Would lose</source>
      <translation>会损失</translation>
    </message>
    <message>
      <source>Would pass with no rule</source>
      <translation>将因无规则匹配而放行</translation>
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
      <source>Writes files in the project or in a temp folder.</source>
      <translation>在项目或临时文件夹中写入文件。</translation>
    </message>
    <message>
      <source>Writes in the project</source>
      <translation>在项目内写入</translation>
    </message>
    <message>
      <source>Writes outside the project</source>
      <translation>在项目外写入</translation>
    </message>
    <message>
      <source>You answered it at {time}.</source>
      <translation>你已于 {time} 回答。</translation>
    </message>
    <message>
      <source>You approved it as #{id}.</source>
      <translation>你已批准（#{id}）。</translation>
    </message>
    <message>
      <source>You approved it at {time}.</source>
      <translation>你已于 {time} 批准。</translation>
    </message>
    <message>
      <source>You approved the sample. An agent would now be woken, and its call would run once.</source>
      <translation>你批准了示例。换成真实的智能体，现在就会被唤醒，并执行一次该调用。</translation>
    </message>
    <message>
      <source>You are protected.</source>
      <translation>你已受到保护。</translation>
    </message>
    <message>
      <source>You chose to leave it alone, so it is not guarded.</source>
      <translation>你已选择不再检查此智能体，因此未受防护。</translation>
    </message>
    <message>
      <source>You closed it at {time}.</source>
      <translation>你于 {time} 关闭了它。</translation>
    </message>
    <message>
      <source>You continued it at {time}.</source>
      <translation>你于 {time} 让它继续。</translation>
    </message>
    <message>
      <source>You denied #{id}, and this call would remove the same files.</source>
      <translation>你已拒绝 #{id}，而此调用会删除同样的文件。</translation>
    </message>
    <message>
      <source>You denied it at {time}.</source>
      <translation>你已于 {time} 拒绝。</translation>
    </message>
    <message>
      <source>You denied this same request before.</source>
      <translation>你之前拒绝过同样的请求。</translation>
    </message>
    <message>
      <source>You have approved this three times or more.</source>
      <translation>同样的操作你已批准至少三次。</translation>
    </message>
    <message>
      <source>You often approve at once. Just after you have typed a prompt, a risky call can wait {seconds} seconds for your answer, which saves the agent a turn.</source>
      <translation>你经常立即批准。在你刚输入提示词后，有风险的调用可以等你答复 {seconds} 秒，为智能体省下一轮对话。</translation>
    </message>
    <message>
      <source>You sent it at {time}.</source>
      <translation>你于 {time} 发送。</translation>
    </message>
    <message>
      <source>You took back the Undo at {time}. The agent is told at its next turn.</source>
      <translation>你已于 {time} 取消撤销。智能体会在下一轮得知。</translation>
    </message>
    <message>
      <source>You typed into its session at {time}, which closed it.</source>
      <translation>你于 {time} 在该会话中输入了内容，问题随之关闭。</translation>
    </message>
    <message>
      <source>You undid entry {id}.</source>
      <translation>你撤销了记录 {id}。</translation>
    </message>
    <message>
      <source>You undid it at {time}. The agent is told at its next turn.</source>
      <translation>你已于 {time} 撤销。智能体会在下一轮得知。</translation>
    </message>
    <message>
      <source>You undid it.</source>
      <translation>你已撤销此调用。</translation>
    </message>
    <message>
      <source>Your answer</source>
      <translation>你的回答</translation>
    </message>
    <message>
      <source>Your control token, shown only this once: {token}</source>
      <translation>你的控制令牌（只显示这一次）：{token}</translation>
    </message>
    <message>
      <source>Your decision goes to the agent at {time}, when tokens cost less.</source>
      <translation>你的决定将于 {time} 发给智能体，届时 token 更便宜。</translation>
    </message>
    <message>
      <source>Your edit treats 1 call differently.</source>
      <translation>你的修改会改变 1 次调用的结果。</translation>
    </message>
    <message>
      <source>Your edit treats none of these calls differently.</source>
      <translation>你的修改不会改变这些调用的结果。</translation>
    </message>
    <message>
      <source>Your edit treats {count} calls differently.</source>
      <translation>你的修改会改变 {count} 次调用的结果。</translation>
    </message>
    <message>
      <source>Your last prompt</source>
      <translation>你最后的指令</translation>
    </message>
    <message>
      <source>Your message</source>
      <translation>你的消息</translation>
    </message>
    <message>
      <source>Your message has not arrived: {text}</source>
      <translation>你的消息尚未送达：{text}</translation>
    </message>
    <message>
      <source>Your message is on its way: {text}</source>
      <translation>你的消息正在发送：{text}</translation>
    </message>
    <message>
      <source>Your message of {time} has arrived: {text}</source>
      <translation>你在 {time} 发出的消息已送达：{text}</translation>
    </message>
    <message>
      <source>Your new token</source>
      <translation>你的新令牌</translation>
    </message>
    <message>
      <source>Your note</source>
      <translation>你的备注</translation>
    </message>
    <message>
      <source>Your own days</source>
      <translation>自定义日期</translation>
    </message>
    <message>
      <source>Your prompt</source>
      <translation>你的指令</translation>
    </message>
    <message>
      <source>Your rules now allow 1 request that is waiting.</source>
      <translation>你的规则现在允许 1 个等待中的请求。</translation>
    </message>
    <message>
      <source>Your rules now allow {count} requests that are waiting.</source>
      <translation>你的规则现在允许 {count} 个等待中的请求。</translation>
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
      <source>all that this session changed</source>
      <translation>该会话的全部改动</translation>
    </message>
    <message>
      <source>also make a rule that allows this exact call</source>
      <translation>同时创建一条只允许此调用的规则</translation>
    </message>
    <message>
      <source>also replace what someone else has changed since</source>
      <translation>连同别人此后的改动一起覆盖</translation>
    </message>
    <message>
      <source>also show the diffs of secrets files</source>
      <translation>同时显示密钥文件的差异</translation>
    </message>
    <message>
      <source>and {count} more</source>
      <translation>另有 {count} 项</translation>
    </message>
    <message>
      <source>another address for the service</source>
      <translation>服务的其他地址</translation>
    </message>
    <message>
      <source>another moment than now</source>
      <translation>查询其他时刻</translation>
    </message>
    <message>
      <source>argument %(argument_name)s: %(message)s</source>
      <translation>参数 %(argument_name)s：%(message)s</translation>
    </message>
    <message>
      <source>bash, pwsh, cmd or any other tool</source>
      <translation>bash、pwsh、cmd 或其他工具</translation>
    </message>
    <message>
      <source>changes in 1 file</source>
      <translation>1 个文件的改动</translation>
    </message>
    <message>
      <source>changes in {count} files</source>
      <translation>{count} 个文件的改动</translation>
    </message>
    <message>
      <source>check that your agents are guarded</source>
      <translation>检查智能体是否受到保护</translation>
    </message>
    <message>
      <source>config.json holds all these settings. An edit shows here at once.</source>
      <translation>这些设置都保存在 config.json 中。修改后会立即显示在这里。</translation>
    </message>
    <message>
      <source>days</source>
      <translation>天</translation>
    </message>
    <message>
      <source>ddd, MMM d</source>
      <translation>M月d日 ddd</translation>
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
      <source>expected one argument</source>
      <translation>需要一个值</translation>
    </message>
    <message>
      <source>export, import or try the rules</source>
      <translation>导出、导入或试用规则</translation>
    </message>
    <message>
      <source>hours</source>
      <translation>小时</translation>
    </message>
    <message>
      <source>how many to print</source>
      <translation>显示多少条</translation>
    </message>
    <message>
      <source>include closed requests</source>
      <translation>包括已结束的请求</translation>
    </message>
    <message>
      <source>invalid %(type)s value: %(value)r</source>
      <translation>%(value)r 不是有效的 %(type)s 值</translation>
    </message>
    <message>
      <source>invalid choice: %(value)r (choose from %(choices)s)</source>
      <translation>%(value)r 无效（可选：%(choices)s）</translation>
    </message>
    <message>
      <source>it is empty</source>
      <translation>内容为空</translation>
    </message>
    <message>
      <source>its id, or the start of it</source>
      <translation>它的 ID，或 ID 的开头部分</translation>
    </message>
    <message>
      <source>its number in the log</source>
      <translation>log 中的记录编号</translation>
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
      <translation>放行请求一次，或作出回答</translation>
    </message>
    <message>
      <source>line {line} has a comment, which JSON does not allow</source>
      <translation>第 {line} 行有注释，而 JSON 不允许注释</translation>
    </message>
    <message>
      <source>line {line} has {mark} where JSON needs a plain ", comma or colon</source>
      <translation>第 {line} 行用了 {mark}，而 JSON 需要半角的双引号、逗号或冒号</translation>
    </message>
    <message>
      <source>line {line} is a Markdown fence, which must go</source>
      <translation>第 {line} 行是 Markdown 代码围栏，请删除</translation>
    </message>
    <message>
      <source>list the open requests</source>
      <translation>列出未结束的请求</translation>
    </message>
    <message>
      <source>list the sessions, those that need you first</source>
      <translation>列出会话，需要你处理的排在最前</translation>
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
      <source>minutes</source>
      <translation>分钟</translation>
    </message>
    <message>
      <source>more about it</source>
      <translation>详细说明</translation>
    </message>
    <message>
      <source>not allowed with argument %s</source>
      <translation>不能与参数 %s 同时使用</translation>
    </message>
    <message>
      <source>one of the arguments %s is required</source>
      <translation>必须提供以下参数之一：%s</translation>
    </message>
    <message>
      <source>only show what would come back</source>
      <translation>只显示将恢复的内容</translation>
    </message>
    <message>
      <source>only this session's calls</source>
      <translation>只看此会话的调用</translation>
    </message>
    <message>
      <source>options</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>pair a phone, or unpair it</source>
      <translation>配对手机，或解除配对</translation>
    </message>
    <message>
      <source>pair a phone; a bot's secret is read from standard input</source>
      <translation>配对手机；机器人密钥从标准输入读取</translation>
    </message>
    <message>
      <source>pause protection</source>
      <translation>暂停防护</translation>
    </message>
    <message>
      <source>pi did not take the notice. Open the session and tell it to try again.</source>
      <translation>pi 没有接收通知。请打开会话，让智能体重试。</translation>
    </message>
    <message>
      <source>positional arguments</source>
      <translation>位置参数</translation>
    </message>
    <message>
      <source>print JSON</source>
      <translation>输出 JSON</translation>
    </message>
    <message>
      <source>print a request with its preview</source>
      <translation>显示请求及其预览</translation>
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
      <source>print what a call or a session changed</source>
      <translation>显示某次调用或某个会话的改动</translation>
    </message>
    <message>
      <source>put a question or a blocked job in the inbox</source>
      <translation>把问题或受阻的任务放入收件箱</translation>
    </message>
    <message>
      <source>put back what a call changed</source>
      <translation>撤销某次调用的改动</translation>
    </message>
    <message>
      <source>put back what a session changed, from one of its calls on</source>
      <translation>回滚某个会话自某次调用起的改动</translation>
    </message>
    <message>
      <source>requests</source>
      <translation>条请求</translation>
    </message>
    <message>
      <source>requests with the same key are one request</source>
      <translation>键相同的请求视为同一个</translation>
    </message>
    <message>
      <source>resume by itself after this long</source>
      <translation>过这么久后自动恢复</translation>
    </message>
    <message>
      <source>resume protection</source>
      <translation>恢复防护</translation>
    </message>
    <message>
      <source>run without a screen</source>
      <translation>以无界面模式运行</translation>
    </message>
    <message>
      <source>search the record of calls, newest first</source>
      <translation>搜索调用记录，最新的在前</translation>
    </message>
    <message>
      <source>seconds</source>
      <translation>秒</translation>
    </message>
    <message>
      <source>send a session a message, and wake it</source>
      <translation>给会话发一条消息，并唤醒它</translation>
    </message>
    <message>
      <source>show the version</source>
      <translation>显示版本</translation>
    </message>
    <message>
      <source>show this help message and exit</source>
      <translation>显示此帮助</translation>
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
      <source>take the agents' own prompts into the inbox, or stop that</source>
      <translation>开启或关闭离开模式：把智能体自己的权限提示收进收件箱</translation>
    </message>
    <message>
      <source>that app is on Lark</source>
      <translation>该应用在 Lark 上</translation>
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
      <source>the following arguments are required: %s</source>
      <translation>缺少以下参数：%s</translation>
    </message>
    <message>
      <source>these {count} paths</source>
      <translation>这 {count} 个路径</translation>
    </message>
    <message>
      <source>undo connect</source>
      <translation>撤销 connect 所做的更改</translation>
    </message>
    <message>
      <source>unpair it, and forget the bot's secret</source>
      <translation>解除配对，并删除机器人密钥</translation>
    </message>
    <message>
      <source>unrecognized arguments: %s</source>
      <translation>无法识别的参数：%s</translation>
    </message>
    <message>
      <source>usage: </source>
      <translation>用法：</translation>
    </message>
    <message>
      <source>use this Feishu app, and make no new one</source>
      <translation>使用这个飞书应用，不再新建</translation>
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
      <source>words that each entry must hold</source>
      <translation>每条记录都须包含的词</translation>
    </message>
    <message>
      <source>write to this file</source>
      <translation>写入此文件</translation>
    </message>
    <message>
      <source>{above}
{below}</source>
      <translation>{above}
{below}</translation>
    </message>
    <message>
      <source>{above}
• {point}</source>
      <translation>{above}
• {point}</translation>
    </message>
    <message>
      <source>{action} ({count})</source>
      <translation>{action}（{count}）</translation>
    </message>
    <message>
      <source>{action}: {subject}</source>
      <translation>{action}：{subject}</translation>
    </message>
    <message>
      <source>{action}…</source>
      <translation>{action}…</translation>
    </message>
    <message>
      <source>{act} in {target}</source>
      <translation>在 {target} 中{act}</translation>
    </message>
    <message>
      <source>{act} on {target}</source>
      <translation>在 {target} 上{act}</translation>
    </message>
    <message>
      <source>{act} to {target}</source>
      <translation>{act} 到 {target}</translation>
    </message>
    <message>
      <source>{act}, and 1 more step</source>
      <translation>{act}，另有 1 个步骤</translation>
    </message>
    <message>
      <source>{act}, and also acts on {target}</source>
      <translation>{act}，还会作用于 {target}</translation>
    </message>
    <message>
      <source>{act}, and {count} more steps</source>
      <translation>{act}，另有 {count} 个步骤</translation>
    </message>
    <message>
      <source>{act}, on another machine</source>
      <translation>{act}（在另一台机器上）</translation>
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
      <source>{agent} is left alone until you connect it again.</source>
      <translation>在你重新连接之前，不再检查 {agent} 的连接。</translation>
    </message>
    <message>
      <source>{agent} is not connected. Connect it, then restart the session.</source>
      <translation>{agent} 尚未连接。请先连接，再重启会话。</translation>
    </message>
    <message>
      <source>{agent} is not guarded: Inbox Tray is gone from its settings in {home}. Connect it again.</source>
      <translation>{agent} 未受防护：{home} 的设置里已没有 Inbox Tray。请重新连接。</translation>
    </message>
    <message>
      <source>{agent} may not be guarded. {cause} {fix}</source>
      <translation>{agent} 可能未受防护。{cause}{fix}</translation>
    </message>
    <message>
      <source>{agent} was not connected, and nothing was changed. {cause} {fix}</source>
      <translation>未连接 {agent}，也未做任何更改。{cause}{fix}</translation>
    </message>
    <message>
      <source>{branch} has not been fetched, so what it would lose is not known.</source>
      <translation>尚未获取过 {branch}，无法得知会丢失什么。</translation>
    </message>
    <message>
      <source>{branch} would be deleted. As last fetched, it has 1 commit that no other branch there has.</source>
      <translation>{branch} 将被删除。以上次获取为准，其中有 1 个提交不在该远程仓库的其他分支中。</translation>
    </message>
    <message>
      <source>{branch} would be deleted. As last fetched, it has {count} commits that no other branch there has.</source>
      <translation>{branch} 将被删除。以上次获取为准，其中有 {count} 个提交不在该远程仓库的其他分支中。</translation>
    </message>
    <message>
      <source>{branch} would be deleted. As last fetched, other branches there have its commits.</source>
      <translation>{branch} 将被删除。以上次获取为准，其提交都包含在该远程仓库的其他分支中。</translation>
    </message>
    <message>
      <source>{branch} would get 1 commit, as last fetched.</source>
      <translation>按上次获取的状态，{branch} 将新增 1 个提交。</translation>
    </message>
    <message>
      <source>{branch} would get {count} commits, as last fetched.</source>
      <translation>按上次获取的状态，{branch} 将新增 {count} 个提交。</translation>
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
      <source>{cause} To connect by hand, add this to the file:
{entry}</source>
      <translation>{cause}如需手动连接，请把以下内容加入该文件：
{entry}</translation>
    </message>
    <message>
      <source>{cause} To connect by hand, put a copy of {spare} there.</source>
      <translation>{cause}如需手动连接，请把 {spare} 复制到该位置。</translation>
    </message>
    <message>
      <source>{count} added</source>
      <translation>新增 {count} 个</translation>
    </message>
    <message>
      <source>{count} changed</source>
      <translation>修改 {count} 个</translation>
    </message>
    <message>
      <source>{count} changes</source>
      <translation>{count} 处改动</translation>
    </message>
    <message>
      <source>{count} commits are on no remote, as last fetched.</source>
      <translation>以上次获取为准，有 {count} 个提交不在任何远程仓库中。</translation>
    </message>
    <message>
      <source>{count} commits would be lost: no other branch or tag has them.</source>
      <translation>将丢失 {count} 个提交：其他分支和标签都不包含这些提交。</translation>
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
      <source>{count} files</source>
      <translation>{count} 个文件</translation>
    </message>
    <message>
      <source>{count} files and branches are left alone, because someone else has changed them since.</source>
      <translation>有 {count} 个文件或分支此后被别人改过，因此保持原样。</translation>
    </message>
    <message>
      <source>{count} files and folders are removed again.</source>
      <translation>将移除 {count} 个文件和文件夹。</translation>
    </message>
    <message>
      <source>{count} files cannot come back: their content was not kept, or is damaged.</source>
      <translation>有 {count} 个文件无法恢复：其内容未留存，或已损坏。</translation>
    </message>
    <message>
      <source>{count} files come back ({size}).</source>
      <translation>将恢复 {count} 个文件（{size}）。</translation>
    </message>
    <message>
      <source>{count} files have changed since. They are copied before they are replaced.</source>
      <translation>有 {count} 个文件此后被改动过，替换前会先留存副本。</translation>
    </message>
    <message>
      <source>{count} files on {branch} would be different afterwards.</source>
      <translation>{branch} 上将有 {count} 个文件发生变化。</translation>
    </message>
    <message>
      <source>{count} files were also changed by someone else. Their changes are kept.</source>
      <translation>有 {count} 个文件也被别人改过，对方的改动会保留。</translation>
    </message>
    <message>
      <source>{count} folders come back.</source>
      <translation>将恢复 {count} 个文件夹。</translation>
    </message>
    <message>
      <source>{count} have not been on the screen, and are left out. Scroll the list to include them.</source>
      <translation>有 {count} 条还没在屏幕上出现过，不包含在内。滚动列表查看后即可一并处理。</translation>
    </message>
    <message>
      <source>{count} more lines are not shown here.</source>
      <translation>还有 {count} 行未在此显示。</translation>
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
      <source>{count} removed</source>
      <translation>删除 {count} 个</translation>
    </message>
    <message>
      <source>{count} requests</source>
      <translation>{count} 条请求</translation>
    </message>
    <message>
      <source>{count} requests are selected</source>
      <translation>已选择 {count} 条请求</translation>
    </message>
    <message>
      <source>{count} requests are waiting</source>
      <translation>有 {count} 条请求待处理</translation>
    </message>
    <message>
      <source>{count} requests stay in the inbox until the next start.</source>
      <translation>{count} 条请求会留在收件箱中，等下次启动后处理。</translation>
    </message>
    <message>
      <source>{count} rules have unsaved changes.</source>
      <translation>有 {count} 条规则的修改尚未保存。</translation>
    </message>
    <message>
      <source>{count} stashes are dropped again.</source>
      <translation>将移除 {count} 条新增的 stash。</translation>
    </message>
    <message>
      <source>{count} stashes come back.</source>
      <translation>将恢复 {count} 条 stash。</translation>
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
      <translation>{count} 条待处理</translation>
    </message>
    <message>
      <source>{count} writes into {folder}, outside the project</source>
      <translation>向项目外的 {folder} 写入 {count} 次</translation>
    </message>
    <message>
      <source>{day} {time}</source>
      <translation>{day} {time}</translation>
    </message>
    <message>
      <source>{decision} · {outcome}</source>
      <translation>{decision} · {outcome}</translation>
    </message>
    <message>
      <source>{evidence} {precaution}</source>
      <translation>{evidence}{precaution}</translation>
    </message>
    <message>
      <source>{field} is a condition. Move it into match.</source>
      <translation>{field} 是匹配条件，请移到 match 中。</translation>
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
      <source>{first} · {second}</source>
      <translation>{first} · {second}</translation>
    </message>
    <message>
      <source>{first}–{last} of {count}</source>
      <translation>第 {first}–{last} 个，共 {count} 个</translation>
    </message>
    <message>
      <source>{fix} Until then, run: {command}</source>
      <translation>{fix}在此之前，请运行：{command}</translation>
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
      <source>{key} must be a list of tool names.</source>
      <translation>{key} 必须是工具名称的列表。</translation>
    </message>
    <message>
      <source>{kind}: {value} (from the {program} command)</source>
      <translation>{kind}：{value}（来自 {program} 命令）</translation>
    </message>
    <message>
      <source>{kind}: {value} (from {file})</source>
      <translation>{kind}：{value}（来自 {file}）</translation>
    </message>
    <message>
      <source>{meaning} Fill it in, or remove it.</source>
      <translation>{meaning}请填写，或移除此条件。</translation>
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
      <source>{month} {day} {time}</source>
      <translation>{month}{day}日 {time}</translation>
    </message>
    <message>
      <source>{name} (copy)</source>
      <translation>{name}（副本）</translation>
    </message>
    <message>
      <source>{name} gained 1 commit.</source>
      <translation>{name} 新增了 1 个提交。</translation>
    </message>
    <message>
      <source>{name} gained {count} commits.</source>
      <translation>{name} 新增了 {count} 个提交。</translation>
    </message>
    <message>
      <source>{name} has newer commits. They are copied first, so undoing this brings them back.</source>
      <translation>{name} 上有更新的提交。会先留存副本，再撤销一次即可找回。</translation>
    </message>
    <message>
      <source>{name} is new, with 1 commit.</source>
      <translation>新建了 {name}，含 1 个提交。</translation>
    </message>
    <message>
      <source>{name} is new, with {count} commits.</source>
      <translation>新建了 {name}，含 {count} 个提交。</translation>
    </message>
    <message>
      <source>{name} is new.</source>
      <translation>新建了 {name}。</translation>
    </message>
    <message>
      <source>{name} was moved.</source>
      <translation>{name} 已改指其他提交。</translation>
    </message>
    <message>
      <source>{name} was removed.</source>
      <translation>{name} 已被删除。</translation>
    </message>
    <message>
      <source>{name}: {value}</source>
      <translation>{name}：{value}</translation>
    </message>
    <message>
      <source>{news} Some files or branches could not be put back.</source>
      <translation>{news}部分文件或分支未能恢复。</translation>
    </message>
    <message>
      <source>{order} The result of this call is not known, so check what it did before you repeat it: {call}</source>
      <translation>{order}以下调用的结果未知，重做之前请先检查它做了什么：{call}</translation>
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
      <source>{path} has become a link, and Undo never writes through one. Move the link away, and try again.</source>
      <translation>{path} 已变成链接，而撤销从不经由链接写入。请移走该链接后重试。</translation>
    </message>
    <message>
      <source>{path} has comments, which rewriting it would lose.</source>
      <translation>{path} 含有注释，重写文件会丢失这些注释。</translation>
    </message>
    <message>
      <source>{path} has unknown keys, which do nothing: {keys}</source>
      <translation>{path} 中有无法识别的键，不会生效：{keys}</translation>
    </message>
    <message>
      <source>{path} has “{key}” twice, so it was not changed. Remove one.</source>
      <translation>{path} 中“{key}”出现了两次，因此未作改动。请删去一个。</translation>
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
      <source>{path} is laid out in a way that cannot be edited safely, so it is unchanged. Rewrite it as a plain YAML list and try again.</source>
      <translation>{path} 的格式无法安全编辑，因此未做更改。请改写为普通的 YAML 列表后重试。</translation>
    </message>
    <message>
      <source>{path} is not Inbox Tray's bridge, so it is unchanged. Rename it and try again.</source>
      <translation>{path} 不是 Inbox Tray 的桥接插件，因此未做更改。请重命名后重试。</translation>
    </message>
    <message>
      <source>{path} is not an ordinary file, so there is nothing to compare.</source>
      <translation>{path} 不是普通文件，没有可比较的内容。</translation>
    </message>
    <message>
      <source>{path} is read-only, so it was not changed.</source>
      <translation>{path} 是只读文件，因此未作改动。</translation>
    </message>
    <message>
      <source>{path} is too large to compare.</source>
      <translation>{path} 太大，无法比较。</translation>
    </message>
    <message>
      <source>{path} makes pi skip the rest of its folder, so pi runs with no gate. Move that extension into a folder of its own.</source>
      <translation>{path} 使 pi 跳过同一文件夹中的其他扩展，因此 pi 的调用不经检查。请把该扩展移到单独的文件夹中。</translation>
    </message>
    <message>
      <source>{path} removes the bridge, so OpenCode 2 runs there with no gate. Take “{entry}” out of its plugins.</source>
      <translation>{path} 移除了桥接插件，因此 OpenCode 2 在该处的调用不经检查。请从其插件列表中删除“{entry}”。</translation>
    </message>
    <message>
      <source>{path} sets QWEN_HOME, so Qwen Code reads its settings elsewhere. Set that variable in your terminal too, and connect again.</source>
      <translation>{path} 设置了 QWEN_HOME，因此 Qwen Code 会从别处读取设置。请在终端中也设置该变量，然后重新连接。</translation>
    </message>
    <message>
      <source>{path} switches all hooks off. Remove “{setting}” from it.</source>
      <translation>{path} 关闭了所有钩子。请删除其中的“{setting}”。</translation>
    </message>
    <message>
      <source>{path} switches the bridge off, so pi runs with no gate. Remove “{entry}” from it.</source>
      <translation>{path} 关闭了桥接插件，因此 pi 的调用不经检查。请从中删除“{entry}”。</translation>
    </message>
    <message>
      <source>{path} switches the bridge off. Remove its “disabled: true” line.</source>
      <translation>{path} 关闭了桥接插件。请删除其中的“disabled: true”一行。</translation>
    </message>
    <message>
      <source>{path} was deleted, so the factory settings are in force. The earlier ones are in {copy}.</source>
      <translation>{path} 已被删除，现已恢复出厂设置。原先的设置保存在 {copy}。</translation>
    </message>
    <message>
      <source>{path} was written by a newer Inbox Tray. Update the app to open it.</source>
      <translation>{path} 由更新版本的 Inbox Tray 写入，请升级后再打开。</translation>
    </message>
    <message>
      <source>{path}: {cause}.</source>
      <translation>{path}：{cause}。</translation>
    </message>
    <message>
      <source>{pending} waiting, {held} held</source>
      <translation>{pending} 条待处理，{held} 条已暂缓</translation>
    </message>
    <message>
      <source>{plugin} is still installed, so calls would be stopped twice. Remove it in DeepSeek Harness, or run: dsh plugin --profile {profile} remove {package}</source>
      <translation>{plugin} 仍未卸载，调用会被拦截两次。请在 DeepSeek Harness 中移除，或运行：dsh plugin --profile {profile} remove {package}</translation>
    </message>
    <message>
      <source>{plugin} is still installed, so calls would be stopped twice. Remove its entry from {path}.</source>
      <translation>{plugin} 仍未卸载，调用会被拦截两次。请从 {path} 中删除对应条目。</translation>
    </message>
    <message>
      <source>{plugin} was switched off, so Inbox Tray stops nothing. Switch it on in Preferences.</source>
      <translation>{plugin} 原先是关闭的，因此 Inbox Tray 不会拦截任何调用。请在偏好设置中开启。</translation>
    </message>
    <message>
      <source>{service} is no longer paired.</source>
      <translation>已解除与{service}的配对。</translation>
    </message>
    <message>
      <source>{service} is not paired.</source>
      <translation>{service}尚未配对。</translation>
    </message>
    <message>
      <source>{service} is paired already. Remove that pairing first.</source>
      <translation>{service}已经配对。请先解除配对。</translation>
    </message>
    <message>
      <source>{service} is paired.</source>
      <translation>已与{service}配对。</translation>
    </message>
    <message>
      <source>{service} was not paired. {cause}</source>
      <translation>未能与{service}配对。{cause}</translation>
    </message>
    <message>
      <source>{service} will see the text of your requests: commands, file contents, project names and questions. Likely secrets are masked, and masking can miss one.</source>
      <translation>{service}将看到请求的文字：命令、文件内容、项目名和提问。疑似密钥的内容会被遮盖，但可能有遗漏。</translation>
    </message>
    <message>
      <source>{start}… (too long to repeat: use the text of your earlier call)</source>
      <translation>{start}……（太长，不再重复：请使用你先前调用的原文）</translation>
    </message>
    <message>
      <source>{state} ({count} sessions)</source>
      <translation>{state}（{count} 个会话）</translation>
    </message>
    <message>
      <source>{status}, delivered</source>
      <translation>{status}，已送达</translation>
    </message>
    <message>
      <source>{status}, not delivered</source>
      <translation>{status}，未送达</translation>
    </message>
    <message>
      <source>{status}, on its way</source>
      <translation>{status}，发送中</translation>
    </message>
    <message>
      <source>{time} left</source>
      <translation>还剩 {time}</translation>
    </message>
    <message>
      <source>{variable} gives one for this run. None is stored.</source>
      <translation>本次运行的令牌由 {variable} 提供。没有已保存的令牌。</translation>
    </message>
    <message>
      <source>{verdict} {because}</source>
      <translation>{verdict}{because}</translation>
    </message>
    <message>
      <source>{words} ({keys})</source>
      <translation>{words}（{keys}）</translation>
    </message>
    <message>
      <source>“hooks” must give each event a list of hook groups.</source>
      <translation>“hooks”中的每个事件都必须对应一个钩子组列表。</translation>
    </message>
    <message>
      <source>“{found}” is not a format of rule files. Set "format" to 1.</source>
      <translation>“{found}”不是规则文件的格式。请把 "format" 设为 1。</translation>
    </message>
    <message>
      <source>“{rule}” has changed since, so that cannot be undone.</source>
      <translation>“{rule}”此后又被修改过，因此无法撤销该操作。</translation>
    </message>
    <message>
      <source>“{rule}” is off.</source>
      <translation>已停用“{rule}”。</translation>
    </message>
    <message>
      <source>“{rule}” is on.</source>
      <translation>已启用“{rule}”。</translation>
    </message>
    <message>
      <source>“{setting}” in {path} keeps an idle session from being woken. Remove it.</source>
      <translation>{path} 中的“{setting}”使空闲会话无法被唤醒。请删除该设置。</translation>
    </message>
    <message>
      <source>“{setting}” in {path} keeps your own hooks from running. Ask whoever manages this computer to lift that.</source>
      <translation>{path} 中的“{setting}”使你自己的钩子无法运行。请联系这台电脑的管理员解除该限制。</translation>
    </message>
  </context>
</TS>
