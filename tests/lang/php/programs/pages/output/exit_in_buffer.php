<?php
// request: a=1
// request: b=1
// never: <head><err>
// never: <head><err><foot>
function fail() { while (ob_get_level()) ob_end_clean(); die('<err>'); }
ob_start(); echo '<head>'; if (isset($_GET['a'])) fail(); echo '<foot>';
