<?php
// request: i[]=a&i[]=b&i[]=c
// request: x=1
// never: <ul><li>a</ul>
// never: <p>none</p></ul>
$items = $_GET['i'] ?? [];
if (!$items) echo '<p>none</p>';
else { echo '<ul>'; foreach ($items as $i) echo '<li>', htmlspecialchars($i), '</li>'; echo '</ul>'; }
