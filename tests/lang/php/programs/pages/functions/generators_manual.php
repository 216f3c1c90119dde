<?php
// request: n=0
// never: <2><1>
function g() { echo '<start>'; $x = yield '<1>'; echo $x; yield '<2>'; echo '<end>'; }
$g = g();
echo '<before>';
echo $g->current();
echo $g->send('<sent>');
$g->next();
if ($g->valid()) echo '<dead>';
function h() { yield '<a>'; yield '<b>'; }
$h = h();
while ($h->valid()) { echo $h->current(); $h->next(); }
function inf() { $i = 0; while (true) yield '<n>' . $i++; }
foreach (inf() as $k => $v) { if ($k >= 2) break; echo $v; }
