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
      <source>A manual stop in dsh-peak-guard</source>
      <translation>dsh-peak-guard 中的手动停止</translation>
    </message>
    <message>
      <source>No calendar covers this year</source>
      <translation>没有涵盖这一年的日历</translation>
    </message>
    <message>
      <source>The built-in calendar</source>
      <translation>内置日历</translation>
    </message>
    <message>
      <source>The dsh-peak-guard plugin</source>
      <translation>dsh-peak-guard 插件</translation>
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
  </context>
</TS>
