<?php
// request: n=0
// request: n=1
// request: n=5
// never: <z><a><1><b><2>
function nat() { for ($i = 1; ; $i++) yield $i; }
function take($g, $n) { while ($n-- > 0 && $g->valid()) { yield $g->current(); $g->next(); } }
foreach (take(nat(), 2) as $x) echo "<t>$x";
function each_of($a) { foreach ($a as $k => $v) { if ($v === null) continue; yield $k => $v; }
    $r = yield from inner(); yield $r; }
function inner() { yield '<in>'; return '<ret>'; }
$a = each_of(['x' => '<a>', 'y' => null, 'z' => '<b>']); $b = each_of(['<1>', '<2>']);
while ($a->valid()) { echo $a->key(), $a->current(), $b->current(); $a->next(); $b->next(); }
function logger() { try { while (true) { $m = yield; echo "<log>$m"; } }
    catch (Exception $e) { yield '<caught>'; } }
$l = logger(); $l->send('<m1>'); $l->send('<m2>'); echo $l->throw(new Exception);
function lazy() { yield '<first>'; yield '<dead>'; } echo lazy()->current();
function rows($n) { for ($i = 0; $i < $n; $i++) yield '<row>'; yield '<last>'; }
for ($r = rows((int)$_GET['n']); $r->valid(); $r->next()) echo $r->current();
$s = inner(); $s->current(); foreach ($s as $v) echo $v;
