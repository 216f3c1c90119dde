<?php
$items = []; foreach ($_GET['r'] as $r) $items[] = '<li>' . htmlspecialchars($r) . '</li>';
$bad = []; foreach ($_GET['r'] as $r) $bad[] = '<b>' . htmlspecialchars($r); // BUG unclosed-tag
$raw = []; foreach ($_GET['r'] as $r) if (ctype_digit($r)) $raw[] = "<i>$r</i>";
echo '<html><body><main>';
echo '<ul>' . implode("\n", $items) . '</ul>';
echo '<div>' . implode($bad) . '</div>';
echo implode($raw);
function menu($t, $d = 0) { $s = '<ul>'; foreach ($t as $c) { $s .= '<li>' . (is_array($c) ? menu($c, $d + 1) : 'x') . '</li>'; } return $s . '</ul>'; }
echo menu($_GET['t']);
function nest($n) { if ($n <= 0) return; echo '<div>'; nest($n - 1); echo '</div>'; }
nest((int)$_GET['n']);
function leak($t) { echo '<section>'; foreach ($t as $c) if (is_array($c)) leak($c); } // BUG unclosed-tag
leak($_GET['t']);
echo '</main>';
echo '</em>'; // BUG stray-end-tag
echo '</body></html>';
