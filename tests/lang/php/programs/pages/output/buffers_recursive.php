<?php
// request: n=0
// request: n=3
// never: <div><hr></span>
function capture(callable $f) { ob_start(); try { $f(); return ob_get_contents(); }
    finally { ob_end_clean(); } }
function box($n) { if ($n <= 0) { echo '<hr>'; return; }
    echo '<div>', capture(fn() => box($n - 1)), '</div>'; }
capture(function () { echo '<lost>'; });
echo '<main>'; box((int)$_GET['n']); echo '</main>';
