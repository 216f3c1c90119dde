<?php
$s = '';
for ($i = 0; $i < count($_GET['a']); $i++) $s .= '<li>' . htmlspecialchars($_GET['a'][$i]);
echo "<ul>$s</ul>";
$t = 'x'; $u = 'y';
while (rand(0, 1)) { $u = $t; $t = $_GET['b']; }
echo $u; // BUG xss
$v = $_GET['v'];
while (strpos($v, '<') !== false) $v = str_replace('<', '', $v);
echo $v;
$w = $_GET['w']; $o = '';
for ($i = 0; $i < strlen($w); $i++) if (ctype_alnum($w[$i])) $o .= $w[$i];
echo $o;
$p = '';
for ($i = 0; $i < strlen($w); $i++) $p .= $w[$i];
echo $p; // BUG xss
$q = '';
foreach (str_split($w) as $ch) $q .= $ch === '<' ? '&lt;' : $ch;
echo $q;
function walk($x) { if (!is_array($x)) return htmlspecialchars($x); $s = '<ul>'; foreach ($x as $y) $s .= '<li>' . walk($y) . '</li>'; return $s . '</ul>'; }
echo walk($_GET['tree']);
function walk2($x) { if (!is_array($x)) return $x; $s = ''; foreach ($x as $y) $s .= walk2($y); return $s; }
echo walk2($_GET['tree']); // BUG xss
$rows = [];
foreach ($_POST['rows'] as $r) $rows[] = ['id' => (int)$r['id'], 'name' => $r['name']];
foreach ($rows as $r) echo $r['id'];
foreach ($rows as $r) echo $r['name']; // BUG xss
$good = [];
foreach ($_POST['ids'] as $id) if (ctype_digit($id)) $good[] = $id;
echo implode(',', $good);
foreach ($good as $id) echo $id;
sort($_POST['n']); echo $_POST['n'][0]; // BUG xss
echo end($_POST['m']); // BUG xss
echo key($_POST); // BUG xss
echo implode(',', array_keys($_POST)); // BUG xss
echo array_search('1', $_POST); // BUG xss
echo array_sum($_POST['m']), count($_POST['m']);
$do = $_GET['x']; do { $old = $do; $do = strip_tags($do); } while ($old !== $do);
echo $do;
