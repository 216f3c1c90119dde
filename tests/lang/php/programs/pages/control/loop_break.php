<?php
// request: i[]=a&i[]=stop&i[]=b
// request: i[]=skip&i[]=a
// never: <ul><hr><li>a</li></ul>
echo '<ul>';
foreach ($_GET['i'] as $i) { if ($i === 'skip') continue; if ($i === 'stop') { echo '<hr>'; break;
    echo '<dead>'; } if ($i === 'skip') echo '<dead2>'; echo '<li>', htmlspecialchars($i), '</li>'; }
echo '</ul>';
