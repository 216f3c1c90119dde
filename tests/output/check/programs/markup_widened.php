<?php
echo '<html><body><div>';
$s = 'a'; while (rand()) $s = strtoupper($s) . 'b' . $s;
echo $s;
$n = 0; foreach ($_GET['r'] as $r) $n += (int)$r;
echo $n;
$last = ''; foreach ($_GET['r'] as $r) $last = htmlspecialchars($r);
echo $last;
$names = []; foreach ($_GET['r'] as $r) $names[] = htmlspecialchars($r);
sort($names); echo implode(', ', $names);
echo date('Y'), file_get_contents('/etc/motd');
echo '<span>'; // BUG unclosed-tag
echo '</div>';
echo '</b>'; // BUG stray-end-tag
echo '</body></html>';
