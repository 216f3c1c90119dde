<?php
// request: t=dark
// request: t=light
// never: <dark><row><row></light>
$theme = $_GET['t'] === 'dark' ? 'dark' : 'light';
set_include_path(__DIR__ . '/parts');
include "themes/$theme/head.php";
foreach ([1, 2] as $n) include 'row.php';
if ((include_once 'row.php') !== true) echo '<dead>';
function f() { $local = '<local>'; return include 'ret.php'; } echo f();
include __DIR__ . '/themes/' . $theme . '/foot.php';
