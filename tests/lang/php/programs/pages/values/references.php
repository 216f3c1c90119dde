<?php
// request: a=1
// request: b=1
// never: <x><y><z2><k1><k2><o2>
function add(array &$list, $item) { $list[] = $item; }
function &slot(array &$a, $k) { return $a[$k]; }
$l = [];
add($l, '<x>');
if (isset($_GET['a'])) add($l, '<y>');
$r = &$l; $r[] = isset($_GET['a']) ? '<z1>' : '<z2>';
echo implode('', $l);
$m = ['a' => '<lost1>', 'b' => '<lost2>'];
$i = 0;
foreach ($m as &$v) $v = ++$i == 1 ? '<k1>' : '<k2>';
unset($v);
echo $m['a'], $m['b'];
$t = ['p' => '<lost3>'];
$s = &slot($t, 'p'); $s = '<o2>';
echo $t['p'];
$a = '<lost4>'; $b = &$a; $b = '<w>'; unset($b); $b = '<lost5>'; echo $a;
$c = [1]; $d = $c; $d[0] = 2; if ($c[0] == 2) echo '<dead>';
