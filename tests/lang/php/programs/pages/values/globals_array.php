<?php
// request: a=1
// request: b=1
// never: <head><css></head><js>
$assets = ['css' => [], 'js' => []];
function need($k, $h) { $GLOBALS['assets'][$k][$h] = true; }
function flush_assets($k) { global $assets; foreach (array_keys($assets[$k]) as $h) echo $h;
    $assets[$k] = []; }
need('js', '<js>'); if (isset($_GET['a'])) { need('css', '<css>'); need('js', '<js2>'); }
echo '<head>'; flush_assets('css'); echo '</head>'; flush_assets('js'); flush_assets('js');
need('css', '<lost>');
