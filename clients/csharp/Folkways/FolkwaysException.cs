#nullable enable
using System;
using System.Collections.Generic;

namespace Folkways
{
    /// <summary>Why a call failed. The message says where, what, and what to do.</summary>
    public sealed class FolkwaysException : Exception
    {
        internal FolkwaysException(ErrorCode code, string message, Exception? cause = null)
            : base(message, cause) => Code = code;

        internal FolkwaysException(RpcError error) : this((ErrorCode)error.Code, error.Message)
        {
            if (error.Data is not { } data) return;
            (File, Line, Column) = (data.File, (int?)data.Line, (int?)data.Column);
            (Reason, Problems) = (data.Reason, data.Problems);
        }

        public ErrorCode Code { get; }

        /// <summary>The rule file or setting file at fault, if there is one.</summary>
        public string? File { get; }

        /// <summary>Counts from 1.</summary>
        public int? Line { get; }

        /// <summary>Counts from 1.</summary>
        public int? Column { get; }

        /// <summary>Every fault that was found in the rules, with its place.</summary>
        public IReadOnlyList<Problem> Problems { get; } = Array.Empty<Problem>();

        /// <summary>The rule's sentence, if a shop or the tavern refused a customer.</summary>
        public string? Reason { get; }
    }
}
