#pragma once

#include <string_view>

namespace pathfront::inline formats::exporting {

/// The frame of the HTML report. Its policy forbids scripts and anything from the network.
inline constexpr std::string_view kReportPage = R"page(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>@title@: test report</title>
<style>
body { margin: 0 auto; max-width: 1060px; padding: 36px 24px; background: #f6f7f9; color: #1c2330;
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 30px; } h2 { margin: 36px 0 10px; font-size: 20px; }
a { color: #2457c5; text-decoration: none; } a:hover { text-decoration: underline; }
nav { display: flex; flex-wrap: wrap; gap: 20px; margin: 12px 0 20px; }
.quiet, th { color: #5b6577; } .good { color: #17703f; } .bad { color: #b42318; }
.card { background: white; border: 1px solid #dfe3ea; border-radius: 10px; padding: 12px 16px; margin: 0 0 8px; }
.warning { background: #fff1ef; border-color: #f0b3ab; }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 4px 12px; }
.figure { display: block; font-size: 26px; }
.diagram { overflow: auto; } .diagram svg { display: block; margin: auto; max-width: 100%; height: auto; }
.front { width: 100%; font-size: 10px; fill: #5b6577; } .front circle { fill: #2f66dd; } .front path { fill: none; stroke: #a9b8d6; }
table { width: 100%; border-collapse: collapse; } th { font-size: 13px; font-weight: 600; }
th, td { padding: 5px 14px 5px 0; text-align: left; vertical-align: top; } td { border-top: 1px solid #eceef3; }
th, .short { white-space: nowrap; } tr.bad { background: #fff1ef; }
progress { width: 160px; height: 10px; appearance: none; border: 0; border-radius: 5px; overflow: hidden; background: #e4e8ef; }
::-webkit-progress-bar { background: #e4e8ef; } ::-webkit-progress-value { background: #2f66dd; } ::-moz-progress-bar { background: #2f66dd; }
summary { cursor: pointer; } .note { white-space: pre-wrap; }
@media print { body { background: white; } nav { display: none; } figure, tr { break-inside: avoid; } }
</style>
</head>
<body>
<header><span class="quiet">Pathfront test report</span><h1>@title@</h1></header>
<nav>@contents@</nav>
@summary@
@sections@</body>
</html>
)page";

} // namespace pathfront::inline formats::exporting
