<?php
// request: p=1
// request: p=7
// request: p=3
// never: <prev><first><next>
$p = max(1, min(7, (int)$_GET['p']));
if ($p > 1) echo '<prev>'; if ($p == 1) echo '<first>'; if ($p < 7) echo '<next>';
for ($i = 1; $i <= 3; $i++) echo $i == $p ? "<b>$i</b>" : "<a>$i</a>";
$n = (int)$_GET['p'];
if ($n >= 10) { if ($n < 5) echo '<dead1>'; } if ($n === 3 && $n === 4) echo '<dead2>';
if (count($_GET) < 0) echo '<dead3>'; if (strlen($_GET['p']) < 0) echo '<dead4>';
