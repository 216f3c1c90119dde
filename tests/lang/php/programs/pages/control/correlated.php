<?php
// request: a=1&b=1&m=x
// request: m=y
// never: <a><p></b><x></x>
// never: <p><x></y>
// never: <a><b><p></a></b><x></x>
$a = !empty($_GET['a']); $b = isset($_GET['b']);
function open($t, $c) { if ($c) echo "<$t>"; } function close($t, $c) { if ($c) echo "</$t>"; }
open('a', $a); open('b', $b); echo '<p>'; close('b', $b); close('a', $a);
$m = $_GET['m'] == 'x' ? 'x' : 'y'; echo "<$m>"; echo "</$m>";
if ($a) { if (!$a) echo '<dead1>'; } if ($m === 'z') echo '<dead2>';
if (!isset($_GET['q'])) { if (!empty($_GET['q'])) echo '<dead3>'; }
if ($a || $b) {} elseif ($a) echo '<dead4>';
$t = null; if ($b) $t = 1; if ($t && !$b) echo '<dead5>';
