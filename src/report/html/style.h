#ifndef HLOFUZZ_REPORT_HTML_STYLE_H_
#define HLOFUZZ_REPORT_HTML_STYLE_H_

namespace hlofuzz {

inline constexpr char kPageStyle[] = R"css(
:root { --ink: #1f2328; --faint: #57606a; --line: #d0d7de; --shade: #f6f8fa;
  --bad: #c62828; --good: #1a7f37; --data: #0969da; }
* { box-sizing: border-box; }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: #fff;
  max-width: 1180px; margin: 0 auto; padding: 16px 20px 48px; overflow-wrap: break-word; }
h1 { margin-bottom: 4px; }
h2 { margin-top: 40px; border-bottom: 1px solid var(--line); }
a { color: var(--data); }
nav a { margin-right: 16px; }
small, .faint, dt { color: var(--faint); }
.failed, .problem, figcaption strong { color: var(--bad); }
.passed { color: var(--good); }
code, pre { font: 13px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; }
pre { background: var(--shade); border-radius: 6px; padding: 10px 12px; margin: 4px 0 12px;
  white-space: pre-wrap; overflow-wrap: anywhere; }
pre.command { user-select: all; }
details { border: 1px solid var(--line); border-radius: 8px; padding: 8px 14px; margin: 10px 0; }
details.new { border-left: 4px solid var(--bad); }
summary { cursor: pointer; }
.tag { border-radius: 10px; padding: 1px 9px; font-size: 13px; color: #fff; background: var(--faint); }
.new .tag { background: var(--bad); }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px 16px; }
dd, figure { margin: 0; }
h4 { margin: 8px 0 0; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); gap: 0 20px; }
.expected { border-left: 3px solid var(--good); }
.actual { border-left: 3px solid var(--bad); }
.drawing { margin: 4px 0 12px; overflow: auto; }
.drawing svg { max-width: 100%; height: auto; }
.tables { display: flex; flex-wrap: wrap; gap: 8px 40px; align-items: flex-start; }
table { border-collapse: collapse; margin: 8px 0; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top; padding: 2px 16px 2px 0; border-bottom: 1px solid var(--line); }
.numbers :is(th, td):not(:first-child), .coverage :is(th, td):is(:nth-child(2), :nth-child(3)) {
  text-align: right; white-space: nowrap; }
.texts td:is(:first-child, :last-child) { overflow-wrap: anywhere; }
section { overflow-x: auto; }
.bar { display: inline-block; width: 80px; height: 9px; background: var(--line); }
.bar span { display: block; height: 100%; background: var(--data); }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); gap: 20px; }
.chart text { font-size: 11px; fill: var(--faint); }
.chart path { fill: none; stroke: var(--line); }
.chart polyline { fill: none; stroke: var(--data); stroke-width: 1.5; }
.chart circle { fill: var(--data); }
.timeline { max-width: 720px; margin-bottom: 12px; }
.timeline rect { fill: var(--shade); stroke: var(--line); }
.timeline .victim { fill: var(--data); color: var(--data); fill-opacity: .5; }
.timeline .writer { fill: var(--bad); color: var(--bad); fill-opacity: .7; }
.chart .step { fill: var(--bad); }
)css";

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_STYLE_H_
