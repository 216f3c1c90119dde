<?php
foreach ($_GET as $k => $v) $_GET[$k] = htmlspecialchars($v);
echo $_GET['a'];
$_POST = array_map('htmlspecialchars', $_POST);
echo $_POST['a'];
echo "<input value={$_POST['a']}>"; // BUG xss
array_walk($_COOKIE, function (&$v) { $v = strip_tags($v); });
echo $_COOKIE['a'];
echo $_REQUEST['a']; // BUG xss
$in = [];
foreach (['x', 'y'] as $f) $in[$f] = htmlspecialchars($_REQUEST[$f] ?? '');
echo $in['x'];
$all = $_REQUEST;
foreach ($all as &$one) $one = (int)$one;
unset($one);
echo $all['a'];
$out = [];
foreach ($_REQUEST as $k => $v) $out[$k] = htmlspecialchars($v);
echo $out['b'];
foreach ($out as $k => $v) echo $v;
foreach ($out as $k => $v) echo $k; // BUG xss
$f = filter_input_array(INPUT_GET, FILTER_SANITIZE_SPECIAL_CHARS);
echo $f['z'];
$g = filter_input_array(INPUT_POST, ['n' => FILTER_VALIDATE_INT, 'r' => FILTER_UNSAFE_RAW]);
echo $g['n'];
echo $g['r']; // BUG xss
