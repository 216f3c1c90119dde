<?php
// request: i[]=a&i[]=b&i[]=c
// request: x=1
// never: <table><tr><td>a</td></table><ol></ol>
$rows = [];
foreach ($_GET['i'] ?? [] as $k => $i) $rows[] = '<td>' . htmlspecialchars($i) . '</td>';
echo '<table>'; foreach ($rows as $r) echo "<tr>$r</tr>"; echo '</table>';
$first = true; $h = '';
foreach ($_GET['i'] ?? [] as $i) { if (!$first) $h .= '<sep>'; $first = false; $h .= '<li>'; }
echo "<ol>$h</ol>";
echo implode('<br>', array_map(fn($x) => '<i>' . htmlspecialchars($x) . '</i>', $_GET['i'] ?? []));
