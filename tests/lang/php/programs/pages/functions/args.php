<?php
// request: a=1
// never: <d>
function t($a, $b = '<d>', $c = '<dead>') { return $a . $b . $c; }
echo t('<a>', c: '<c>'), t(...['<1>', '<2>', '<3>']), t(...['c' => '<nc>', 'a' => '<na>']);
function v() { return func_get_args()[1] . func_num_args(); } echo v('<lost>', '<v>');
function w($x, ...$r) { return implode($r); } echo w('<lost2>', '<r1>', '<r2>');
if (isset($_GET['a'])) { function cond() { return '<c1>'; } } else { function cond() { return '<c2>'; } }
echo cond();
function typed(int $n, string $s) { return $n === 5 && $s === '7' ? '<coerced>' : '<dead2>'; }
echo typed('5', 7);
