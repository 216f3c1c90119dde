<?php
$p = $_GET['p'] ?? '';
switch ($p) {
case 'a1': case 'a2': case 'a3': case 'a4': case 'a5': case 'a6': case 'a7': case 'a8': case 'a9': case 'a0':
case 'b1': case 'b2': case 'b3': case 'b4': case 'b5': case 'b6': case 'b7': case 'b8': case 'b9': case 'b0':
case 'c1': case 'c2': case 'c3': case 'c4': case 'c5': case 'c6': case 'c7': case 'c8': case 'c9': case 'c0':
  echo $p; echo '<div>'; $open = true; break;
default: echo "Unknown $p"; $open = false; // BUG xss
}
echo $_GET['z']; // BUG xss
if ($open) echo '</div>';
if ($open) echo '</b>'; // BUG stray-end-tag
