<?php
// request: n=5
// request: n=-1
// request: n=abc
// never: <form><ok><err></form>
// never: <form></form>
function validate($n) { $e = []; if (!is_numeric($n)) $e[] = '<nan>'; elseif ($n < 0) $e[] = '<neg>';
    return $e; }
$errors = validate($_GET['n']);
echo '<form>';
if (count($errors) > 0) { echo '<err>'; foreach ($errors as $e) echo $e; } else echo '<ok>';
if (empty($errors)) { foreach ($errors as $e) echo '<dead>'; }
echo '</form>';
