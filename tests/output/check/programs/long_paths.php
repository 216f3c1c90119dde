<?php
$q = $_GET['q'] ?? '';
foreach ($_GET['a'] as $a) { if ($a === 'x') continue; if ($a === 'y') die; }
while ($r = mysqli_fetch_row($res)) { if ($r[0]) break; }
foreach ($_GET['b'] as $a) { foreach ($a as $b) { foreach ($b as $c) { foreach ($c as $d) {
  echo $q; // BUG xss
  echo $d; // BUG xss
} } } }
try { $db = new PDO('x'); $s = $db->prepare('a'); $s->execute(); $rows = $s->fetchAll(); $db->query('b'); $db->query('c'); }
catch (PDOException $e) { die('down'); }
foreach ($rows as $row) { echo "<a href='?q=$q'>x</a>"; } // BUG xss
echo $q; // BUG xss
