<?php
$rows = $_GET['rows'] ?? [];
echo '<html><body>';
foreach ($rows as $r) {
  if (!empty($r['sale'])) echo '<b id="sale">Sale</b>'; // BUG duplicate-id
}
foreach ($rows as $r) {
  if ($r === '') continue;
  echo '<b id="item">x</b>'; // BUG duplicate-id
}
while ($row = mysqli_fetch_assoc($q)) echo '<b id="row">x</b>'; // BUG duplicate-id
while ($row = mysqli_fetch_assoc($q)) if ($row['parent'] == 0) echo '<b id="root">x</b>';
while ($row = mysqli_fetch_assoc($q)) {
  $row['seen'] = true;
  echo '<b id="line' . (int)$row['id'] . '"></b><b id="line' . $row['name'] . '"></b>';
}
foreach ($rows as $r) echo '<b id="post-' . $nothing . '">x</b>';
for ($i = 0; $i < (int)$_GET['n']; $i++) echo '<b id="n">x</b>'; // BUG duplicate-id
foreach ($rows as $r) if ($r === 'x') { echo '<b id="hit">x</b>'; break; }
function tree($t) { echo '<ul id="tree">'; foreach ($t as $c) if (is_array($c)) tree($c); echo '</ul>'; } // BUG duplicate-id
tree($rows);
echo implode('', array_map(fn($r) => '<i id="m"></i>', $rows)); // BUG duplicate-id
$s = ''; foreach ($rows as $r) $s .= '<i id="acc"></i>'; // BUG duplicate-id
echo $s;
$twice = '<i id="twice"></i>'; // BUG duplicate-id
echo $twice, $twice;
echo '<i id="a-very-long-identifier-that-goes-on-and-on-and-on-for-more-than-seventy-bytes-1"></i>';
echo '<i id="a-very-long-identifier-that-goes-on-and-on-and-on-for-more-than-seventy-bytes-2"></i>';
echo '</body></html>';
