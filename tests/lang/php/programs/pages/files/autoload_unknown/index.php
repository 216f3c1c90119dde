<?php
// request: w=Clock
// request: w=News
// request: w=Nope
// never: <clock><news>
spl_autoload_register(function ($c) { $f = __DIR__ . "/src/$c.php"; if (is_file($f)) require $f; });
$c = $_GET['w'] . 'Widget';
if (class_exists($c)) (new $c)->show(); else echo '<none>';
