<?php
// request: v=1
// request: v[]=1
// request: x=1
// never: <str><arr>
$v = $_GET['v'] ?? null;
if (is_string($v)) echo '<str>'; if (is_array($v)) echo '<arr>'; if ($v === null) echo '<null>';
if (is_int($v) || is_object($v) || is_bool($v)) echo '<dead1>';
switch (gettype(1.5)) { case 'double': echo '<d>'; break; default: echo '<dead2>'; }
echo get_debug_type([]) === 'array' ? '<a>' : '<dead3>'; $n = '12'; settype($n, 'int');
echo $n === 12 ? '<set>' : '<dead4>';
echo (bool)'0' || (bool)[] || (bool)0.0 ? '<dead5>' : '<falsy>', '1' + 1.5, 10 <=> 9, 7 <=> '7',
    intval('0x1A', 16), round(2.5), 1 . '', 08.5;
