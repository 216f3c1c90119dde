<?php
// Starting a session fills its variable again.
// request: a=1
unset($_SESSION);
if (function_exists('session_start')) session_start();
if (isset($_SESSION['user'])) echo '<member>';
echo '<p>';
