<?php
// request: k=a
// request: k=b
// request: k=q
// never: <A><B>
$m = ['a' => '<A>', 'b' => '<B>']; echo $m[$_GET['k']] ?? '<none>';
$l = ['<lost1>', '<1>', '<2>', '<lost2>']; array_shift($l); array_pop($l); array_unshift($l, '<0>');
array_push($l, '<3>'); echo implode($l);
echo implode(array_keys(['<k>' => '<lost3>'])),
    implode(array_column([['n' => '<n>', 'o' => '<lost4>']], 'n')), implode(array_unique(['<u>', 'z', 'z']));
echo implode(array_merge(['x' => '<lost5>'], ['x' => '<x>'])), implode(['y' => '<y>'] + ['y' => '<lost6>']),
    implode(array_slice(['<lost7>', '<sl>'], 1));
foreach (array_chunk(['<c1>', '<c2>', '<c3>'], 2) as $row) echo '<tr>', implode($row), '</tr>';
foreach (array_combine(['<ck>'], ['<cv>']) as $k => $v) echo $k, $v;
['p' => $p, 'q' => [$q]] = ['p' => '<p>', 'q' => ['<q>'], 'r' => '<lost8>']; echo $p, $q;
$s = ['b' => '<sb>', 'a' => '<sa>']; ksort($s);
echo reset($s), end($s), key($s), implode(array_fill(0, 2, '<fi>')), implode(array_flip(['<fl>' => 1]));
foreach (range(1, 3) as $i) if ($i > 3) echo '<dead1>';
foreach ([] as $x) echo '<dead2>';
if (array_key_exists('z', $m) || in_array('z', $m) || count($m) != 2) echo '<dead3>';
$sp = ['<s1>', '<lost9>']; array_splice($sp, 1, 1, ['<s2>']);
echo implode($sp), implode(array_diff_key(['a' => '<dk>', 'b' => '<lost10>'], ['b' => 1]));
