<light><?php
