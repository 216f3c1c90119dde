<?php
// request: a=1
// request: b=1
// never: <odd><odd><g1>
function zebra() { static $n = 0; return $n++ % 2 ? '<even>' : '<odd>'; }
function once() { static $done = false; if ($done) return; $done = true; echo '<once>'; }
function setg() { global $g; $g = '<g1>'; }
function local() { if (isset($g)) echo '<dead>'; $GLOBALS['h'] = '<h>'; }
echo zebra(), zebra();
if (isset($_GET['a'])) once();
once(); once();
$g = '<lost>'; setg(); echo $g; local(); echo $h;
