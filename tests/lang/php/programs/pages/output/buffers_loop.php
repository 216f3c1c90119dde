<?php
// request: i[]=a&i[]=b
// never: <ul><li>a</ul>
echo '<ul>';
foreach ($_GET['i'] as $i) { ob_start();
    ?><li><?= htmlspecialchars($i) ?></li><?php $parts[] = ob_get_clean(); }
echo implode('', $parts ?? []), '</ul>';
