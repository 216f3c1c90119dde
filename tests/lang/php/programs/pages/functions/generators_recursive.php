<?php
// request: n=0
// request: n=3
function nest($n) { if ($n <= 0) { yield '<hr>'; return; } yield '<b>'; yield from nest($n - 1);
    yield '</b>'; }
foreach (nest((int)$_GET['n']) as $h) echo $h;
