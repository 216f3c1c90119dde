<?php
$rows = $_GET['rows'] ?? []; $n = (int)($_GET['n'] ?? 0);
echo '<html><body><main>';
foreach ($rows as $r) {
  if ($r === 'a') echo '<b>'; // BUG unclosed-tag
  if ($r === 'b') echo '</b>'; // BUG stray-end-tag
}
echo '</main><div>';
foreach ($rows as $r) {
  echo '<section>'; // BUG unclosed-tag
  if (isset($r['x'])) echo '</section>';
}
echo '</div><div>';
echo '</div>';
while ($row = mysqli_fetch_assoc($result)) {
  echo '<table><tr><td>';
  if ($row['bold']) echo '<strong>'; // BUG unclosed-tag
  echo '</td></tr></table>';
}
echo str_repeat('<u>', $n) . str_repeat('</u>', $n);
echo '<p>' . implode('</p><p>', array_map('htmlspecialchars', $rows)) . '</p>';
echo '<b>' . implode('</b>, <b>', array_map('intval', $rows)) . '</b>';
echo '</body></html>';
