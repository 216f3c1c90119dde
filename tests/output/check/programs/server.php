<?php
echo '<form action="' . $_SERVER['PHP_SELF'] . '"></form>'; // BUG xss
echo '<form action="' . htmlspecialchars($_SERVER['PHP_SELF']) . '"></form>';
echo '<form action="' . $_SERVER['SCRIPT_NAME'] . '"></form>';
echo '<form action="' . basename($_SERVER['PHP_SELF']) . '"></form>'; // BUG xss
echo '<p>' . $_SERVER['HTTP_REFERER'] . '</p>'; // BUG xss
echo '<p>' . $_SERVER['QUERY_STRING'] . '</p>'; // BUG xss
echo '<p>' . $_SERVER['REQUEST_URI'] . '</p>'; // BUG xss
echo '<p>' . $_SERVER['HTTP_HOST'] . '</p>'; // BUG xss
echo '<p>' . $_SERVER['PATH_INFO'] . '</p>'; // BUG xss
echo '<p>' . $_SERVER['SERVER_PORT'] . $_SERVER['REQUEST_TIME'] . $_SERVER['DOCUMENT_ROOT'] . '</p>';
echo '<p>' . getenv('HTTP_USER_AGENT') . '</p>'; // BUG xss
echo '<p>' . getenv('QUERY_STRING') . '</p>'; // BUG xss
echo '<p>' . getenv('HOME') . '</p>';
echo filter_input(INPUT_SERVER, 'HTTP_REFERER'); // BUG xss
echo filter_input(INPUT_SERVER, 'SERVER_PORT');
echo filter_input(INPUT_COOKIE, 'c'); // BUG xss
echo apache_request_headers()['Accept']; // BUG xss
$key = 'HTTP_' . strtoupper('x_forwarded_for');
echo $_SERVER[$key]; // BUG xss
parse_str($_SERVER['QUERY_STRING'], $args);
echo $args['a']; // BUG xss
echo parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH); // BUG xss
echo $GLOBALS['_GET']['z']; // BUG xss
echo session_id(), session_name();
