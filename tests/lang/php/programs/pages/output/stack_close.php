<?php
// request: b=1&i=1
// request: i=1
// never: <b><i>x</b></i>
// never: <i>x</i></b>
$open = [];
foreach (['b', 'i', 'u'] as $t) if (isset($_GET[$t])) { echo "<$t>"; $open[] = $t; }
echo 'x';
foreach (array_reverse($open) as $t) echo "</$t>";
