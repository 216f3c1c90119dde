<?php
// request: a=1
// request: b=1
// never: <html><p>
class Page { function __construct() { echo '<html>'; } function __destruct() { echo '</html>'; } }
$page = new Page;
if (isset($_GET['a'])) exit('<bye>');
echo '<p>';
