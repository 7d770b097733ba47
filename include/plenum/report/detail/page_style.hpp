#pragma once

// The style sheet of the HTML form. The column is 720 px wide, as its wide charts are.

#include <string_view>

namespace plenum::detail {

inline constexpr std::string_view page_style = R"css(
:root{color-scheme:light;--text:#1c2430;--muted:#566170;--rule:#d9dee5;--wash:#f4f6f9;--accent:#0b5c94}
*{box-sizing:border-box}
html{-webkit-text-size-adjust:100%;text-size-adjust:100%}
body{max-width:752px;margin:0 auto;padding:56px 16px 72px;color:var(--text);background:#fff;
  font-size:16px;line-height:1.55;overflow-wrap:anywhere}
header{padding-bottom:18px;border-bottom:3px solid var(--accent)}
h1{margin:0;font-size:30px;line-height:1.25;font-weight:650;letter-spacing:-.01em}
header p{margin:8px 0 0;color:var(--muted)}
h2{margin:44px 0 12px;font-size:21px;line-height:1.3;font-weight:650;break-after:avoid}
section:first-of-type h2{margin-top:28px}
p,ul{margin:12px 0;orphans:3;widows:3}
ul{padding-left:22px}
li{margin:5px 0}
a{color:var(--accent);text-decoration:none}
a:hover,a:focus{text-decoration:underline}
nav{margin-top:36px;padding:14px 0;border:solid var(--rule);border-width:1px 0;font-size:14.5px;
  break-inside:avoid}
nav h2{margin:0 0 6px;font-size:12.5px;letter-spacing:.06em;text-transform:uppercase;color:var(--muted)}
nav ul{margin:0;padding:0;list-style:none;columns:2 240px;column-gap:28px}
nav li{margin:0;padding:3px 0;break-inside:avoid}
pre{margin:12px 0;padding:10px 14px;background:var(--wash);border-radius:4px;font-size:13px;
  white-space:pre-wrap}
.callout{display:flex;gap:12px;margin:16px 0;padding:14px 18px 14px 14px;border-radius:4px;
  border-left:5px solid var(--tone);background:var(--tint);break-inside:avoid}
.good{--tone:#00775a;--tint:#edf7f3}
.warning{--tone:#9a6700;--tint:#fdf6e3}
.bad{--tone:#b84a00;--tint:#fcefe7}
.callout svg{flex:none;margin-top:2px;stroke:var(--tone)}
.callout div{min-width:0}
.callout p{margin:0}
.callout p+p{margin-top:4px}
.callout strong{font-size:17.5px;line-height:1.4;font-weight:650}
.figures{display:flex;flex-wrap:wrap;gap:10px;margin:16px 0;break-inside:avoid}
.figures div{flex:1 1 150px;min-width:0;padding:10px 14px;border:1px solid var(--rule);border-radius:4px}
.figures dt,.figures dd{margin:0;font-size:13px;line-height:1.4;color:var(--muted)}
.figures dt+dd{margin:2px 0;font-size:20px;line-height:1.3;font-weight:650;color:var(--text)}
.figures dt+dd.prose{font-size:15px}
figure{margin:22px 0;break-inside:avoid}
figure>svg,figure>div>svg{display:block;max-width:100%;height:auto}
.narrow{display:none}
table{width:100%;margin:16px 0 22px;border-collapse:collapse;font-size:14px;line-height:1.4;
  font-variant-numeric:tabular-nums;overflow-wrap:normal}
caption{padding-bottom:6px;text-align:left;font-weight:650;overflow-wrap:anywhere;break-after:avoid}
th,td{padding:6px 7px;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top;
  font-weight:400}
tr>:first-child{padding-left:0}
tr>:last-child{padding-right:0}
thead th{border-bottom:1.5px solid var(--text);vertical-align:bottom;font-size:13px;color:var(--muted)}
tr{break-inside:avoid}
.right{text-align:right}
@media (min-width:768px){table:not(.cards) .right+:not(.right){padding-left:14px}}
.whole{white-space:nowrap}
.long{min-width:110px;overflow-wrap:anywhere}
tr>.part{padding-left:16px;color:var(--muted)}
.appendix{font-size:14.5px}
.appendix h2{font-size:18px}
@page{margin:16mm 14mm}
@media screen and (max-width:699px){
  body{padding-top:28px}
  h1{font-size:24px}
  h2{font-size:19px}
  .wide{display:none}
  .narrow{display:block}
  .narrow>svg{width:100%;max-width:min(100%,440px)}
}
@media print{
  body{max-width:none;padding:0;font-size:14px;print-color-adjust:exact;-webkit-print-color-adjust:exact}
  h2{margin-top:28px}
  table{font-size:12px}
  thead th{font-size:12px}
  .appendix{font-size:13px}
  :not(.appendix)+.appendix{break-before:page}
}
)css";

/// Turns each row of the tables of class {0} into a card of titled cells. For `fmt::format`.
inline constexpr std::string_view card_style = R"css(
.{0},.{0} tbody,.{0} caption{{display:block;overflow-wrap:anywhere}}
.{0} thead{{display:none}}
.{0} tr{{display:grid;grid-template-columns:repeat(auto-fill,minmax(100px,1fr));gap:5px 12px;
  padding:9px 0;border-top:1px solid var(--rule)}}
.{0} tr>*{{min-width:0;padding:0;border:0;text-align:left;white-space:normal}}
.{0} tr>:first-child{{font-weight:650}}
.{0} tr>:first-child,.{0} .prose{{grid-column:1/-1}}
.{0} td:empty{{display:none}}
.{0} [data-title]::before{{content:attr(data-title);display:block;font-size:12px;font-weight:400;
  color:var(--muted)}}
)css";

}  // namespace plenum::detail
