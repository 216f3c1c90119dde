<?php
// request: b=1
// never: <p><after>x
function boom() { throw new Exception('<lost>'); }
echo '<p>'; if (isset($_GET['a'])) { boom(); echo '<dead>'; } echo '<after>';
