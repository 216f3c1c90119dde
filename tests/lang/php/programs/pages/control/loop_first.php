<?php
// request: n=0
// request: n=1
// request: n=4
// never: <hr><p>
// never: <p><p>
$between = '';
for ($i = 0; $i < (int)$_GET['n']; $i++) { echo $between, '<p>'; $between = '<hr>'; }
