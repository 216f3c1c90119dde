<?php
// request: a=1
// request: a=0
// never: <a><b><c><d><e><f><g>
if ('10' == '1e1') echo '<a>'; else echo '<dead1>';
if (0 == 'a') echo '<dead2>'; else echo '<b>';
if (null == false && [] == false && '0' == false && '0.0' == true) echo '<c>'; else echo '<dead3>';
if ('abc' <=> 'abd') echo '<d>'; else echo '<dead4>';
$n = '5' + '5'; if ($n === 10) echo '<e>'; else echo '<dead5>';
$z = 'Az'; $z++; if ($z === 'Ba') echo '<f>'; else echo '<dead6>';
if (7 / 2 === 3.5 && intdiv(7, 2) === 3 && 2 ** 3 === 8 && -7 % 3 === -1 && (6 & 3) === 2) echo '<g>';
else echo '<dead7>';
echo 0.1 + 0.2, ' ', 1e100, ' ', PHP_INT_MAX + 1, true, null, (int)'12abc', 1.0;
$a = (int)$_GET['a'];
if (is_string($a)) echo '<dead8>';
if ($a === 'x') echo '<dead9>';
if ($a > 5 && $a < 3) echo '<dead10>';
if ($a) echo '<yes>'; else echo '<no>';
