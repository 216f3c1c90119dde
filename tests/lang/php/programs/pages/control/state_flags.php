<?php
// request: i[]=a&i[]=b
// request: x=1
// never: </ul>
// never: <ul><li>a</li>
$open = false;
foreach ($_GET['i'] ?? [] as $i) { if (!$open) { echo '<ul>'; $open = true; }
    echo '<li>', htmlspecialchars($i), '</li>'; }
if ($open) echo '</ul>';
