<?php
// The known folders of an include path are searched, and a missing file may fill an empty array.
// request: a=1
set_include_path(__DIR__ . '/lib' . PATH_SEPARATOR . ini_get('include_path'));
require 'first.php';
ini_set('include_path', __DIR__ . '/more');
require 'second.php';
$settings = [];
@include '/nowhere/settings.php';
if (isset($settings['banner'])) echo '<banner>';
