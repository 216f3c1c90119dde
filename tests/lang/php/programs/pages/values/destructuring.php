<?php
// request: a=1
// request: b=1
// never: <b>x</i>
[$o, $c] = isset($_GET['a']) ? ['<b>', '</b>'] : ['<i>', '</i>']; echo $o, 'x', $c;
foreach ([[1, ['<p>', '<lost>']], [2, ['<q>', '<lost2>']]] as [$n, [$t]]) echo $t;
list(, $second) = ['<lost3>', '<s>']; echo $second; [$a, $b] = ['<1>', '<2>']; [$a, $b] = [$b, $a];
echo $a, $b;
$all = [...['k' => '<lost5>'], ...['k' => '<k>']]; echo $all['k']; $s = '<abc>'; $s[1] = 'X'; echo $s, $s[-1];
