<?php
// request: f=HTML
// request: f=x
// never: <html><text>
// never: <html></text>
$f = strtolower(trim($_GET['f']));
echo $f === 'html' ? '<html>' : '<text>'; if ($f === 'html' && $f === 'xml') echo '<dead>';
echo $f !== 'html' ? '</text>' : '</html>';
