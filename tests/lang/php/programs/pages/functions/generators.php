<?php
// request: n=0
// request: n=3
// never: <ul><li></ul>
function items($n) { for ($i = 0; $i < $n; $i++) yield $i => '<li>' . $i . '</li>'; }
function all($n) { yield '<ul>'; yield from items($n); yield '</ul>'; return '<ret>'; }
function unstarted() { echo '<dead1>'; yield 1; }
function first() { yield '<one>'; echo '<dead2>'; yield '<dead3>'; }
$g = all((int)$_GET['n']);
foreach ($g as $x) echo $x;
echo $g->getReturn();
$u = unstarted();
foreach (first() as $x) { echo $x; break; }
function kv() { yield 'a' => '<a>'; yield 'b' => '<b>'; }
echo implode('', iterator_to_array(kv()));
