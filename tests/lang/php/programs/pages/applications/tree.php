<?php
// request: t[a][b]=1&t[c]=2
// request: t=1
// never: <ul><li></ul>
// never: <ul><li><ul></li></ul>
function tree($n) { if (!is_array($n)) { echo htmlspecialchars($n); return; } echo '<ul>';
    foreach ($n as $c) { echo '<li>'; tree($c); echo '</li>'; } echo '</ul>'; }
tree($_GET['t']);
function ev($n) { return $n <= 0 ? '' : '<e>' . od($n - 1) . '</e>'; }
function od($n) { return $n <= 0 ? '' : '<o>' . ev($n - 1) . '</o>'; }
echo ev(count($_GET['t'] === '1' ? [] : $_GET['t']));
