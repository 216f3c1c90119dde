<?php
// request: b=1
// never: <warn><msg><p><oops><end>
set_exception_handler(function ($e) { echo '<oops>'; });
set_error_handler(function ($no, $msg) { echo '<warn>', $msg; return true; });
trigger_error('<msg>', E_USER_WARNING);
echo '<p>';
if (isset($_GET['a'])) throw new Exception('<lost>');
echo '<end>';
