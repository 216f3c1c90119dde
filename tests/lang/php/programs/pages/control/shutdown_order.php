<?php
// request: a=1
// request: b=1
// never: <p><x>
// never: <html><p></html><s1><s2>
register_shutdown_function(function () { echo '<s1>'; register_shutdown_function(fn() => print '<s3>'); });
register_shutdown_function('printf', '<s2>%s', 1);
ob_start(fn($b) => "<html>$b</html>");
echo '<p>'; if (isset($_GET['a'])) die('<x>');
