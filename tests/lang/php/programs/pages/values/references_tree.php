<?php
// request: a=1
// never: <x>
$rows = [[1, 0, '<a>'], [2, 1, '<b>'], [3, 2, '<c>']]; $nodes = [0 => ['k' => []]];
foreach ($rows as [$id, $parent, $h]) { $nodes[$id] = ['h' => $h, 'k' => []];
    $nodes[$parent]['k'][] = &$nodes[$id]; }
function show($n) { echo $n['h'] ?? ''; foreach ($n['k'] as $k) show($k); } show($nodes[0]);
$cfg = []; $p = &$cfg; foreach (explode('.', 'a.b') as $k) $p = &$p[$k]; $p = '<deep>'; unset($p);
echo $cfg['a']['b'];
function swap(&$a, &$b) { [$a, $b] = [$b, $a]; } $x = '<lost>'; $y = '<y>'; swap($x, $y); echo $x;
$o = new stdClass; $o->v = '<lost2>'; $r = &$o->v; $r = '<prop>'; echo $o->v;
$pair = ['<lost4>']; [&$first] = $pair; $first = '<bound>'; echo $pair[0];
