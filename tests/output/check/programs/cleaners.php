<?php
function clean($d){ if (is_array($d)) { foreach ($d as $k=>$v) $d[$k]=clean($v); return $d;} return htmlspecialchars($d);}
function clean2($d){ if (is_array($d)) { foreach ($d as $k=>$v) $d[$k]=clean2($v); } else $d = htmlspecialchars($d); return $d;}
function clean3($d){ return is_array($d) ? array_map('clean3', $d) : htmlspecialchars($d); }
function clean4($d){ if (!is_array($d)) return htmlspecialchars($d); $o=[]; foreach ($d as $k=>$v) $o[$k]=clean4($v); return $o;}
function clean5(&$d){ if (is_array($d)) { foreach ($d as &$v) clean5($v); } else $d = htmlspecialchars($d);}
echo clean($_GET['a']);
echo clean($_GET)['a'];
echo clean2($_GET['a']);
echo clean2($_GET)['a'];
echo clean3($_GET)['a'];
echo clean4($_GET)['a'];
$x = $_GET['x']; clean5($x); echo $x;
$y = $_GET; clean5($y); echo $y['a'];
$w = $_REQUEST;
array_walk_recursive($w, function (&$v) { $v = htmlspecialchars($v); });
echo $w['a'];
$ids = $_GET['ids'] ?? [];
foreach ($ids as $i => $id) $ids[$i] = (int)$id;
echo implode(',', $ids);
$u = $_POST;
foreach ($u as &$other) strlen($other);
echo $u['a']; // BUG xss
foreach ($_COOKIE as $k => $v) $_COOKIE[$k] = htmlspecialchars($_COOKIE[$k]);
echo $_COOKIE['a'];
echo '<p>', strip_tags($_GET['none'], null), strip_tags($_GET['empty'], ''), '</p>';
$any = $_GET['any'];
echo '<p>', trim('<b>' . (is_string($any) ? htmlspecialchars($any) : $any)), '</p>';
