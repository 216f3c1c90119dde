<?php
function item($t) { echo "<li><a href='#'>$t</li>"; } // BUG unclosed-tag
function field($n) { echo "<input id=\"$n\">"; } // BUG duplicate-id
echo '<html><body><ul>';
item('a'); item('b');
echo '</ul>';
field('a'); field('b'); field('a');
$rows = $_GET['rows'] ?? [];
echo '<table>';
foreach ($rows as $i => $r) {
  if ($i % 2 == 0) echo '<tr>';
  echo '<td>x</td>';
  if ($i % 2 == 1) echo '</tr>';
}
echo '</table>';
$n = 0;
foreach ($rows as $r) {
  if ($n % 3 == 0) echo '<div class=row>';
  echo 'x';
  $n++;
  if ($n % 3 == 0) echo '</div>';
}
if ($n % 3 != 0) echo '</div>';
for ($i = 0; $i < 3; $i++) echo '<hr id="k">'; // BUG duplicate-id
for ($i = 0; $i < 3; $i++) echo "<hr id='k$i'>";
while (rand()) { echo '<hr id="w">'; } // BUG duplicate-id
foreach ($rows as $r) { echo '<hr id="first">'; break; }
echo '<section>';
foreach ($rows as $r) { echo '<b>'; if ($r === 'x') continue; echo '</b>'; } // BUG unclosed-tag
echo '</section>';
function panel($x) { echo '<nav>'; // BUG unclosed-tag
  if ($x) return; echo '</nav>'; }
panel(isset($_GET['p']));
switch ($_GET['k'] ?? '') { case 'a': echo '<em>'; $c = '</em>'; break; case 'b': echo '<u>'; $c = '</u>'; break; default: $c = ''; }
echo 'x', $c;
foreach ($rows as $r) echo '</h3>'; // BUG stray-end-tag
echo <<<H
<p>
<span> <!-- // BUG unclosed-tag -->
</p>
H;
echo "<h1>a\n\n"; // BUG unclosed-tag
echo "</h2>"; // BUG stray-end-tag
$logged = !empty($_SESSION['u']);
if ($logged) echo '<label>';
if (!empty($_SESSION['u'])) echo '</label>';
printf('<%1$s>x</%1$s>', 'code');
ob_start(); echo '<q>'; ob_end_clean();
foreach ($rows as $r): ?><dl><dt id="term"><?php endforeach; // BUG duplicate-id // BUG unclosed-tag
echo '</body></html>';
