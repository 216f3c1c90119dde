<?php
// request: n=0
// request: n=7
// never: <div><div><hr></div>
// never: <div><hr></div></div>
function nest($n) { if ($n <= 0) { echo '<hr>'; return; } echo '<div>'; nest($n - 1); echo '</div>'; }
nest((int)$_GET['n']);
