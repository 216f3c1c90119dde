<?php
// request: p=home
// request: p=zz&q=b
// request: q=a&r=1
// never: <home><zz>
$p = $_GET['p'] ?? 'home';
if (!in_array($p, ['home', 'about'])) $p = 'missing';
include __DIR__ . "/$p.php";
$titles = ['a' => '<A>', 'b' => '<B>'];
$q = $_GET['q'] ?? '';
if (isset($titles[$q])) { echo $titles[$q], "<$q>"; if ($q === 'c') echo '<dead1>'; }
switch ($_GET['r'] ?? '') { case 'x': case 'y': echo $_GET['r'] === 'z' ? '<dead2>' : '<xy>'; }
if ($q === 'a' || $q === 'b') { if ($q !== 'a' && $q !== 'b') echo '<dead3>'; }
if (!array_key_exists($q, $titles)) exit;
if ($q == 'admin') echo '<dead4>';
