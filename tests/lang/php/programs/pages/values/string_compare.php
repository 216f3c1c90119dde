<?php
// request: m=ab
// request: m=
// never: <empty><ab>
// never: <some><ab><cd>
$m = $_GET['m'];
if ($m == '') echo '<empty>'; else echo '<some>';
if ($m === 'ab') echo '<ab>'; if ('cd' === $m) echo '<cd>';
if ($m === 'ab' && strlen($m) !== 2) echo '<dead1>';
if ($m === 'ab') { echo strtoupper($m) === 'AB' ? '<up>' : '<dead2>'; }
if ($m !== 'x') {} else { if (!$m) echo '<dead3>'; }
