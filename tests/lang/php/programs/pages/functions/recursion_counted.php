<?php
// request: a=1
// never: <ul><ul><hr></ul></ul>
// never: <ul><ul><ul><ul><ul><ul><hr></ul></ul></ul></ul></ul></ul>
function nest($n) { if ($n > 5) echo '<dead>'; return $n ? '<ul>' . nest($n - 1) . '</ul>' : '<hr>'; }
echo nest(5);
